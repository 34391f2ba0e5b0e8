apiVersion: apps/v1
kind: Deployment
metadata:
  name: arbiter-game
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: game}
  template:
    metadata:
      labels: {app.kubernetes.io/component: game, arbiter/believes-ingress: "true"}
    spec:
      containers:
        - name: arbiter
          args: [serve, --role, game]
          env:
            # There is no safe default. Too wide a range lets clients forge their address, and an empty one
            # makes them all share the ingress's.
            - name: ARBITER_TRUSTED_PROXIES
              valueFrom:
                secretKeyRef: {name: arbiter, key: INGRESS_ADDRESSES}
          resources:
            requests: {cpu: "1", memory: 512Mi}
          ports:
            - {name: http, containerPort: 8080}
          # A frozen pod keeps its connections until it is killed. This kills it within 7 s, since its players
          # have 10 s to reconnect.
          livenessProbe: {periodSeconds: 1, timeoutSeconds: 1, failureThreshold: 3}
          lifecycle:
            preStop: # time for every node and the ingress to stop sending players here
              exec: {command: [sleep, "5"]}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/component: game}
---
apiVersion: v1
kind: Service
metadata:
  name: arbiter
spec:
  selector: {app.kubernetes.io/component: game}
  ports:
    - {name: http, port: 80, targetPort: http}
---
# Other pods share the ingress controller's range of addresses, so this policy keeps them off the public port.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: arbiter-game
spec:
  podSelector:
    matchLabels: {arbiter/believes-ingress: "true"}
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {arbiter/ingress: "true"}
      ports:
        - port: http
    - ports:
        - port: ops
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: arbiter-game
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/component: game}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: arbiter-game
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: arbiter-game}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
  behavior:
    scaleDown: # each pod that goes makes its players reconnect
      stabilizationWindowSeconds: 600
      policies:
        - {type: Pods, value: 1, periodSeconds: 120}
