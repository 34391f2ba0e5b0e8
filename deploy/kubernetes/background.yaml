apiVersion: apps/v1
kind: Deployment
metadata:
  name: arbiter-matchmaker
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: matchmaker}
  template:
    metadata:
      labels: {app.kubernetes.io/component: matchmaker}
    spec:
      containers:
        - name: arbiter
          args: [serve, --role, matchmaker]
          resources:
            requests: {cpu: 100m, memory: 256Mi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: arbiter-matchmaker
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/component: matchmaker}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: arbiter-keepers
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: keepers}
  template:
    metadata:
      labels: {app.kubernetes.io/component: keepers}
    spec:
      containers:
        - name: arbiter
          args: [serve, --role, timekeeper, --role, scorekeeper]
          resources:
            requests: {cpu: 100m, memory: 256Mi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: arbiter-keepers
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/component: keepers}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: arbiter-computer
spec:
  selector:
    matchLabels: {app.kubernetes.io/component: computer}
  template:
    metadata:
      labels: {app.kubernetes.io/component: computer}
    spec:
      containers:
        - name: arbiter
          args: [serve, --role, computer]
          resources:
            requests: {cpu: "1", memory: 512Mi}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: arbiter-computer
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: arbiter-computer}
  minReplicas: 1
  maxReplicas: 5
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
