# A class for SeaweedFS: one master with its filer, volume servers as workers, and its own FUSE client.
# Each mount of the Dataset is a directory in it. The data lives on the nodes, and stays there after a deletion.
apiVersion: data.fluid.io/v1alpha1
kind: CacheRuntimeClass
metadata:
  name: seaweedfs
fileSystemType: fuse.seaweedfs
extraResources:
  configMaps:
    - name: seaweedfs-scripts
      data:
        mount.sh: |
          set -e
          mounted=
          grep -o '"path":"[^"]*"' "$FLUID_RUNTIME_CONFIG_PATH" | cut -d '"' -f 4 | {
            while read -r path; do
              url=http://127.0.0.1:8888$(echo "${path%/}" | sed 's/%/%25/g; s/ /%20/g; s/#/%23/g; s/?/%3F/g')/
              wget -q -O /dev/null "$url" ||
                wget -q -O /dev/null --header 'Content-Type:' --post-data '' "$url?mode=0777"
              mounted=$mounted${mounted:+,}\"$path\"
            done
            echo "{\"mounted\":[$mounted]}"
          }
        summary.sh: |
          set -e
          volumes=$(wget -q -O - http://127.0.0.1:9333/vol/status)
          echo "$volumes" | grep -o '"Size":[0-9]*' |
            awk -F : '{ size += $2 } END { printf "{\"cached\":\"%.2fMiB\"}\n", size / 1048576 }'
topology:
  master:
    service: {headless: {}}
    dependencies:
      extraResources:
        configMaps: [{name: seaweedfs-scripts, mountPath: /scripts}]
    executionEntries:
      mountUFS: {command: [sh, /scripts/mount.sh]}
      reportSummary: {command: [sh, /scripts/summary.sh]}
    template:
      spec:
        containers:
          - name: master
            image: chrislusf/seaweedfs:4.18
            command: [weed, server, -filer, -volume=false, -dir=/data, -ip.bind=0.0.0.0, -master.peers=none]
            args:
              - -ip=$(FLUID_DATASET_NAME)-master-0.$(FLUID_RUNTIME_COMPONENT_SVC_NAME)
              - -master.volumeSizeLimitMB=1024
              - -master.telemetry=false
            workingDir: /data
            readinessProbe: {httpGet: {path: /healthz, port: 8888}, periodSeconds: 2, timeoutSeconds: 5}
            volumeMounts:
              - {name: data, mountPath: /data, subPathExpr: $(FLUID_DATASET_NAMESPACE)/$(FLUID_DATASET_NAME)/master}
        volumes:
          - {name: data, hostPath: {path: /var/lib/seaweedfs, type: DirectoryOrCreate}}
  worker:
    service: {headless: {}}
    template:
      spec:
        containers:
          - name: worker
            image: chrislusf/seaweedfs:4.18
            command: [weed, volume, -dir=/data, -ip.bind=0.0.0.0, -max=0, -preStopSeconds=1]
            args:
              - -ip=$(POD_NAME).$(FLUID_RUNTIME_COMPONENT_SVC_NAME)
              - -master=$(FLUID_DATASET_NAME)-master-0.svc-$(FLUID_DATASET_NAME)-master:9333
            env:
              - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            readinessProbe: {httpGet: {path: /healthz, port: 8080}, periodSeconds: 2, timeoutSeconds: 5}
            volumeMounts:
              - {name: data, mountPath: /data, subPathExpr: $(FLUID_DATASET_NAMESPACE)/$(POD_NAME)}
        volumes:
          - {name: data, hostPath: {path: /var/lib/seaweedfs, type: DirectoryOrCreate}}
  client:
    template:
      spec:
        containers:
          - name: client
            image: chrislusf/seaweedfs:4.18
            command: [weed, mount, -dir=$(FLUID_RUNTIME_MOUNT_PATH), -umask=000]
            args:
              - -filer=$(FLUID_DATASET_NAME)-master-0.svc-$(FLUID_DATASET_NAME)-master:8888
            securityContext: {privileged: true}
---
apiVersion: data.fluid.io/v1alpha1
kind: Dataset
metadata:
  name: scratch
spec:
  accessModes: [ReadWriteMany]
  mounts:
    - {name: results, mountPoint: "seaweedfs:///results"}
---
apiVersion: data.fluid.io/v1alpha1
kind: CacheRuntime
metadata:
  name: scratch
spec:
  runtimeClassName: seaweedfs
  worker:
    replicas: 2
  # A pod that is made again must go back to the node that has its data.
  updateStrategy: InPlace
