# A base. Your overlay names the image and adds the Secret: see docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources: [game.yaml, background.yaml, redis.yaml, postgres.yaml]

patches:
  - path: every-role.yaml
    target: {kind: Deployment}

labels:
  - pairs: {app.kubernetes.io/name: arbiter}
    includeSelectors: true

configMapGenerator:
  - name: arbiter
    literals:
      - ARBITER_DATABASE_URL=postgresql://arbiter@arbiter-postgres/arbiter
