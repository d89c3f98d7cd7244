# Caches a web server's directory in the memory of two nodes.
apiVersion: data.fluid.io/v1alpha1
kind: Dataset
metadata:
  name: hbase
spec:
  mounts:
    - {name: hbase, mountPoint: "https://downloads.apache.org/hbase/stable/"}
---
apiVersion: data.fluid.io/v1alpha1
kind: AlluxioRuntime
metadata:
  name: hbase
spec:
  replicas: 2
  tieredstore:
    levels:
      - {mediumtype: MEM, path: /dev/shm, quota: 2Gi, high: "0.95", low: "0.7"}
