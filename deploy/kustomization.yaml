# Three servers behind nginx, on a PostgreSQL that you provide:
#   kubectl create secret generic troupe --from-literal=TROUPE_DATABASE=… --from-literal=TROUPE_ADMIN_PASSWORD=…
#   kubectl apply -k deploy
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - kubernetes/servers.yaml
  - kubernetes/proxy.yaml
images:
  # Where you have pushed the image from the Dockerfile.
  - { name: troupe, newName: registry.example.com/troupe, newTag: 0.1.0 }
configMapGenerator:
  - name: troupe-settings
    literals:
      - TROUPE_PUBLIC_URL=https://troupe.example.com
      # The range of your pods and of your ingress.
      - TROUPE_TRUSTED_PROXY=10.0.0.0/8
      - TROUPE_LOG_FORMAT=json
  - name: troupe-nginx
    files: [nginx.conf, nginx-main.conf]
