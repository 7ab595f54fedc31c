# The servers keep nothing on disk. They are a StatefulSet so that each has a name for nginx to hash to, and a Service
# whose address outlives the pod.
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: troupe }
spec:
  replicas: 3
  ordinals: { start: 1 }
  serviceName: troupe-pods
  minReadySeconds: 5
  selector:
    matchLabels: { app: troupe }
  template:
    metadata:
      labels: { app: troupe }
    spec:
      # Kubernetes would add variables that start with TROUPE_.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 45
      securityContext: { runAsNonRoot: true, runAsUser: 7420, fsGroup: 7420 }
      containers:
        - name: server
          image: troupe
          ports: [{ name: http, containerPort: 7420 }]
          envFrom:
            - configMapRef: { name: troupe-settings }
            - secretRef: { name: troupe }
          env:
            - name: TROUPE_ADVERTISE
              valueFrom:
                fieldRef: { fieldPath: status.podIP }
          # Not /readyz: a server whose database is away still tells its editors so.
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            initialDelaySeconds: 60
          resources:
            requests: { cpu: "1", memory: 4Gi }
          securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true }
          volumeMounts: [{ name: data, mountPath: /var/lib/troupe }]
      volumes: [{ name: data, emptyDir: {} }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: troupe }
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: troupe }
---
apiVersion: v1
kind: Service
metadata: { name: troupe-pods }
spec:
  clusterIP: None
  selector: { app: troupe }
  ports: [{ port: 7420 }]
---
apiVersion: v1
kind: Service
metadata: { name: troupe-1 }
spec:
  selector: { statefulset.kubernetes.io/pod-name: troupe-1 }
  ports: [{ port: 7420 }]
---
apiVersion: v1
kind: Service
metadata: { name: troupe-2 }
spec:
  selector: { statefulset.kubernetes.io/pod-name: troupe-2 }
  ports: [{ port: 7420 }]
---
apiVersion: v1
kind: Service
metadata: { name: troupe-3 }
spec:
  selector: { statefulset.kubernetes.io/pod-name: troupe-3 }
  ports: [{ port: 7420 }]
