# Point your ingress or gateway, which adds TLS and passes WebSockets on, at the Service troupe.
apiVersion: apps/v1
kind: Deployment
metadata: { name: troupe-proxy }
spec:
  replicas: 2
  selector:
    matchLabels: { app: troupe-proxy }
  template:
    metadata:
      labels: { app: troupe-proxy }
    spec:
      containers:
        - name: nginx
          image: nginx:stable
          ports: [{ name: http, containerPort: 8080 }]
          readinessProbe:
            tcpSocket: { port: http }
          resources:
            requests: { cpu: 500m, memory: 512Mi }
          volumeMounts:
            - { name: config, mountPath: /etc/nginx/nginx.conf, subPath: nginx-main.conf }
            - { name: config, mountPath: /etc/nginx/conf.d/default.conf, subPath: nginx.conf }
      volumes:
        - name: config
          configMap: { name: troupe-nginx }
---
apiVersion: v1
kind: Service
metadata: { name: troupe }
spec:
  selector: { app: troupe-proxy }
  ports: [{ port: 80, targetPort: http }]
