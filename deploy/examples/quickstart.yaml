apiVersion: v1
kind: Secret
metadata:
  name: s3-keys
stringData:
  access-key: demo
  secret-key: demo-password
---
apiVersion: data.fluid.io/v1alpha1
kind: Dataset
metadata:
  name: demo
spec:
  mounts:
    - name: reports # the pod sees it at /data/reports
      mountPoint: s3://reports
  sharedOptions:
    endpoint: http://s3.demo-storage.svc:9000
  sharedEncryptOptions:
    - name: access-key
      valueFrom: {secretKeyRef: {name: s3-keys, key: access-key}}
    - name: secret-key
      valueFrom: {secretKeyRef: {name: s3-keys, key: secret-key}}
---
apiVersion: data.fluid.io/v1alpha1
kind: CacheRuntime
metadata:
  name: demo # the Dataset's name
spec:
  runtimeClassName: s3 # a cache that all nodes share
  worker:
    replicas: 1
    tieredStore:
      levels: [{emptyDir: {quota: 10Gi}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: reader
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - name: reader
      image: busybox:1.37
      command: [sleep, infinity]
      securityContext: # for a namespace that enforces restricted
        {runAsNonRoot: true, runAsUser: 1000, allowPrivilegeEscalation: false,
         capabilities: {drop: [ALL]}, seccompProfile: {type: RuntimeDefault}}
      volumeMounts:
        - {name: data, mountPath: /data}
  volumes:
    - name: data
      persistentVolumeClaim: {claimName: demo} # the Dataset's name
