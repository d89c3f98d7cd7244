---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: cacheruntimeclasses.data.fluid.io
spec:
  group: data.fluid.io
  names:
    categories:
    - fluid
    kind: CacheRuntimeClass
    listKind: CacheRuntimeClassList
    plural: cacheruntimeclasses
    singular: cacheruntimeclass
  scope: Cluster
  versions:
  - name: v1alpha1
    schema:
      openAPIV3Schema:
        description: CacheRuntimeClass describes a cache engine as up to three pod
          templates. It has no spec and no status.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          dataOperationSpecs:
            description: DataOperationSpecs say how operations run. The first that
              is named DataLoad is used.
            items:
              description: DataOperationSpec describes the pod of an operation.
              properties:
                args:
                  description: Args of the pod.
                  items:
                    type: string
                  type: array
                command:
                  description: Command of the pod.
                  items:
                    type: string
                  type: array
                image:
                  description: Image of the pod. The default is the worker's.
                  type: string
                name:
                  description: Name is the operation's kind.
                  enum:
                  - DataLoad
                  - DataBackup
                  - DataMigrate
                  - DataProcess
                  type: string
              required:
              - name
              type: object
            type: array
          extraResources:
            description: ExtraResources are made in the namespace of each runtime.
            properties:
              configMaps:
                description: ConfigMaps follow the class. One that somebody else has
                  made is left as it is.
                items:
                  description: ExtraConfigMap is a ConfigMap.
                  properties:
                    data:
                      additionalProperties:
                        type: string
                      description: Data of the ConfigMap.
                      type: object
                    name:
                      description: Name of the ConfigMap.
                      type: string
                  type: object
                type: array
            type: object
          fileSystemType:
            description: 'FileSystemType is accepted and has no effect: any mount
              at the target path counts.'
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          preset:
            description: |-
              Preset s3 makes the class a shared cache for buckets. Sluice then runs the worker image's nginx and the client
              image's rclone, and the templates supply only images and other pod fields.
            enum:
            - s3
            type: string
          topology:
            description: Topology has the components, of which there must be at least
              one.
            properties:
              client:
                description: Client describes the FUSE pods.
                properties:
                  dependencies:
                    description: Dependencies are what the container mounts.
                    properties:
                      extraResources:
                        description: ExtraResources lists the class's ConfigMaps that
                          it gets.
                        properties:
                          configMaps:
                            description: ConfigMaps go to the container and to the
                              first init container.
                            items:
                              description: ConfigMapMount places one of the class's
                                ConfigMaps.
                              properties:
                                mountPath:
                                  description: MountPath is its directory in the container.
                                  type: string
                                name:
                                  description: Name of the ConfigMap.
                                  type: string
                              type: object
                            type: array
                        type: object
                      secretMount:
                        description: SecretMount says whether it gets the Dataset's
                          Secrets. Without it, masters and workers do.
                        properties:
                          enabled:
                            description: Enabled mounts each at /etc/fluid/secrets/<name>.
                            type: boolean
                        type: object
                    type: object
                  executionEntries:
                    description: ExecutionEntries are commands that run in the first
                      master, or with no master in the first worker.
                    properties:
                      mountUFS:
                        description: MountUFS makes the engine's mounts match runtime.json,
                          and prints {"mounted":[<paths>]}.
                        properties:
                          command:
                            description: Command is an argument list, run with no
                              shell.
                            items:
                              type: string
                            type: array
                          timeout:
                            description: Timeout is in seconds. 20 is the default
                              and the least.
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483647
                            type: integer
                        required:
                        - command
                        type: object
                      reportSummary:
                        description: ReportSummary prints the strings cached, cachedPercentage,
                          cacheCapacity and cacheHitRatio.
                        properties:
                          command:
                            description: Command is an argument list, run with no
                              shell.
                            items:
                              type: string
                            type: array
                          timeout:
                            description: Timeout is in seconds. 20 is the default
                              and the least.
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483647
                            type: integer
                        required:
                        - command
                        type: object
                    type: object
                  options:
                    additionalProperties:
                      type: string
                    description: Options are the component's defaults.
                    type: object
                  service:
                    description: Service asks for a Service.
                    properties:
                      headless:
                        description: Headless, written as {}, gives each pod a name
                          in DNS.
                        type: object
                    type: object
                  template:
                    description: Template is a pod template. A mistake in it shows
                      in the status of the Datasets that use the class.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                type: object
              master:
                description: Master describes the masters.
                properties:
                  dependencies:
                    description: Dependencies are what the container mounts.
                    properties:
                      extraResources:
                        description: ExtraResources lists the class's ConfigMaps that
                          it gets.
                        properties:
                          configMaps:
                            description: ConfigMaps go to the container and to the
                              first init container.
                            items:
                              description: ConfigMapMount places one of the class's
                                ConfigMaps.
                              properties:
                                mountPath:
                                  description: MountPath is its directory in the container.
                                  type: string
                                name:
                                  description: Name of the ConfigMap.
                                  type: string
                              type: object
                            type: array
                        type: object
                      secretMount:
                        description: SecretMount says whether it gets the Dataset's
                          Secrets. Without it, masters and workers do.
                        properties:
                          enabled:
                            description: Enabled mounts each at /etc/fluid/secrets/<name>.
                            type: boolean
                        type: object
                    type: object
                  executionEntries:
                    description: ExecutionEntries are commands that run in the first
                      master, or with no master in the first worker.
                    properties:
                      mountUFS:
                        description: MountUFS makes the engine's mounts match runtime.json,
                          and prints {"mounted":[<paths>]}.
                        properties:
                          command:
                            description: Command is an argument list, run with no
                              shell.
                            items:
                              type: string
                            type: array
                          timeout:
                            description: Timeout is in seconds. 20 is the default
                              and the least.
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483647
                            type: integer
                        required:
                        - command
                        type: object
                      reportSummary:
                        description: ReportSummary prints the strings cached, cachedPercentage,
                          cacheCapacity and cacheHitRatio.
                        properties:
                          command:
                            description: Command is an argument list, run with no
                              shell.
                            items:
                              type: string
                            type: array
                          timeout:
                            description: Timeout is in seconds. 20 is the default
                              and the least.
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483647
                            type: integer
                        required:
                        - command
                        type: object
                    type: object
                  options:
                    additionalProperties:
                      type: string
                    description: Options are the component's defaults.
                    type: object
                  service:
                    description: Service asks for a Service.
                    properties:
                      headless:
                        description: Headless, written as {}, gives each pod a name
                          in DNS.
                        type: object
                    type: object
                  template:
                    description: Template is a pod template. A mistake in it shows
                      in the status of the Datasets that use the class.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                type: object
              worker:
                description: Worker describes the workers.
                properties:
                  dependencies:
                    description: Dependencies are what the container mounts.
                    properties:
                      extraResources:
                        description: ExtraResources lists the class's ConfigMaps that
                          it gets.
                        properties:
                          configMaps:
                            description: ConfigMaps go to the container and to the
                              first init container.
                            items:
                              description: ConfigMapMount places one of the class's
                                ConfigMaps.
                              properties:
                                mountPath:
                                  description: MountPath is its directory in the container.
                                  type: string
                                name:
                                  description: Name of the ConfigMap.
                                  type: string
                              type: object
                            type: array
                        type: object
                      secretMount:
                        description: SecretMount says whether it gets the Dataset's
                          Secrets. Without it, masters and workers do.
                        properties:
                          enabled:
                            description: Enabled mounts each at /etc/fluid/secrets/<name>.
                            type: boolean
                        type: object
                    type: object
                  executionEntries:
                    description: ExecutionEntries are commands that run in the first
                      master, or with no master in the first worker.
                    properties:
                      mountUFS:
                        description: MountUFS makes the engine's mounts match runtime.json,
                          and prints {"mounted":[<paths>]}.
                        properties:
                          command:
                            description: Command is an argument list, run with no
                              shell.
                            items:
                              type: string
                            type: array
                          timeout:
                            description: Timeout is in seconds. 20 is the default
                              and the least.
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483647
                            type: integer
                        required:
                        - command
                        type: object
                      reportSummary:
                        description: ReportSummary prints the strings cached, cachedPercentage,
                          cacheCapacity and cacheHitRatio.
                        properties:
                          command:
                            description: Command is an argument list, run with no
                              shell.
                            items:
                              type: string
                            type: array
                          timeout:
                            description: Timeout is in seconds. 20 is the default
                              and the least.
                            format: int32
                            maximum: 2147483647
                            minimum: -2147483647
                            type: integer
                        required:
                        - command
                        type: object
                    type: object
                  options:
                    additionalProperties:
                      type: string
                    description: Options are the component's defaults.
                    type: object
                  service:
                    description: Service asks for a Service.
                    properties:
                      headless:
                        description: Headless, written as {}, gives each pod a name
                          in DNS.
                        type: object
                    type: object
                  template:
                    description: Template is a pod template. A mistake in it shows
                      in the status of the Datasets that use the class.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                type: object
            type: object
        required:
        - fileSystemType
        type: object
    served: true
    storage: true
