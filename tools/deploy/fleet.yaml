# A fleet of matches on Agones. Set the image, and give the cluster the key first:
#   kubectl create secret generic surefoot-key --from-file=server.key
# Issue each token for the gameServerName that the allocation gives.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: surefoot
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7777
          protocol: UDP
      health:
        initialDelaySeconds: 30  # time to load the level
        periodSeconds: 5
        failureThreshold: 3
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9100"
        spec:
          securityContext:
            fsGroup: 65532
          containers:
            - name: surefoot
              image: surefoot-server:0.1.0
              args:
                - --key=/etc/surefoot/server.key
                - --max-players=128
                - --metrics-port=9100
                - --match-length=900  # from the first player
                - --exit-when-empty=60  # after the last player, or an allocation that nobody used
              resources:
                requests: {cpu: 500m, memory: 256Mi}
                limits: {memory: 512Mi}  # no limit on CPU: throttling stalls ticks
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: key, mountPath: /etc/surefoot, readOnly: true}
          volumes:
            - name: key
              secret: {secretName: surefoot-key, defaultMode: 288}  # 0440
