# What the Deployments have in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: every-role
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8081"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # or the Services would appear as ARBITER_* variables
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: arbiter
          image: arbiter
          envFrom:
            - configMapRef: {name: arbiter}
            - secretRef: {name: arbiter}
          env:
            - name: PGPASSWORD
              valueFrom:
                secretKeyRef: {name: arbiter, key: POSTGRES_PASSWORD}
          ports:
            - {name: ops, containerPort: 8081}
          startupProbe:
            httpGet: {path: /healthz, port: ops}
            periodSeconds: 1
            failureThreshold: 60
          # Not /readyz: a restart does not bring Redis back, and would cut every socket.
          livenessProbe:
            httpGet: {path: /healthz, port: ops}
            terminationGracePeriodSeconds: 1 # a frozen process does not answer SIGTERM
          # A pod must be out within its players' 5 s of grace. Two failures, so that a stall of a second is none.
          readinessProbe:
            httpGet: {path: /readyz, port: ops}
            periodSeconds: 1
            timeoutSeconds: 1
            failureThreshold: 2
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
