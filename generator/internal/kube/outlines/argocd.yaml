v1beta1:
  aggregatedClusterRoles: bool
  applicationInstanceLabelKey: string
  applicationSet:
    annotations: {"*": string}
    enabled: bool
    env: [*envVar]
    extraCommandArgs: [string]
    image: string
    labels: {"*": string}
    logFormat: one of text json
    logLevel: string
    logformat: string
    resources: *resources
    scmProviders: [string]
    scmRootCAConfigMap: string
    sourceNamespaces: [string]
    version: string
    volumeMounts: [*volumeMount]
    volumes: [mapping]
    webhookServer:
      host: string
      ingress: &ingress
        annotations: {"*": string}
        enabled: bool
        ingressClassName: string
        path: string
        tls: [{hosts: [string], secretName: string}]
      route: &route
        annotations: {"*": string}
        enabled: bool
        labels: {"*": string}
        path: string
        tls:
          caCertificate: string
          certificate: string
          destinationCACertificate: string
          externalCertificate: {name: string}
          insecureEdgeTerminationPolicy: one of Allow None Redirect
          key: string
          termination: one of edge reencrypt passthrough
        wildcardPolicy: string
  argoCDAgent:
    agent:
      allowedNamespaces: [string]
      client:
        enableCompression: bool
        enableWebSocket: bool
        keepAliveInterval: string
        mode: string
        principalServerAddress: string
        principalServerPort: string
      creds: string
      destinationBasedMapping: {createNamespace: bool, enabled: bool}
      enabled: bool
      env: [*envVar]
      image: string
      labelSelector: string
      logFormat: string
      logLevel: string
      metrics: {interval: string, scrapeTimeout: string}
      redis: {serverAddress: string}
      resources: *resources
      tls: {insecure: bool, rootCASecretName: string, secretName: string}
    principal:
      auth: string
      destinationBasedMapping: bool
      enabled: bool
      env: [*envVar]
      image: string
      jwt: {insecureGenerate: bool, secretName: string}
      labelSelector: string
      logFormat: string
      logLevel: string
      metrics: {interval: string, scrapeTimeout: string}
      namespace:
        allowedNamespaces: [string]
        enableNamespaceCreate: bool
        namespaceCreateLabels: [string]
        namespaceCreatePattern: string
      redis: {compressionType: string, serverAddress: string}
      resourceProxy: {caSecretName: string, secretName: string}
      resources: *resources
      server: {enableWebSocket: bool, keepAliveMinInterval: string, route: {enabled: bool}, service: {type: string}}
      tls: {insecureGenerate: bool, rootCASecretName: string, secretName: string}
  banner: {content: string, permanent: bool, position: string, url: string}
  clusterDomain: string
  cmdParams: {"*": string}
  configManagementPlugins: string
  controller:
    annotations: {"*": string}
    appSync: string
    enabled: bool
    env: [*envVar]
    extraCommandArgs: [string]
    initContainers: [mapping]
    labels: {"*": string}
    logFormat: string
    logLevel: string
    metrics: {interval: string, scrapeTimeout: string}
    parallelismLimit: int
    processors: {operation: int, status: int}
    resources: *resources
    respectRBAC: string
    sharding:
      algorithm: one of legacy round-robin consistent-hashing
      clustersPerShard: int
      dynamicScalingEnabled: bool
      enabled: bool
      maxShards: int
      minShards: int
      replicas: int
    sidecarContainers: [mapping]
    volumeMounts: [*volumeMount]
    volumes: [mapping]
  defaultClusterScopedRoleDisabled: bool
  disableAdmin: bool
  extraConfig: {"*": string}
  gaAnonymizeUsers: bool
  gaTrackingID: string
  grafana:
    enabled: bool
    host: string
    image: string
    ingress: *ingress
    resources: *resources
    route: *route
    size: int
    version: string
  ha: {enabled: bool, redisProxyImage: string, redisProxyVersion: string, resources: *resources}
  helpChatText: string
  helpChatURL: string
  image: string
  imagePullPolicy: one of Always IfNotPresent Never
  imageUpdater: {enabled: bool, env: [*envVar], resources: *resources}
  import: {name: string, namespace: string}
  initialRepositories: string
  initialSSHKnownHosts: {excludedefaulthosts: bool, keys: string}
  installationID: string
  kustomizeBuildOptions: string
  kustomizeVersions: [{path: string, version: string}]
  localUsers: [{apiKey: bool, autoRenewToken: bool, enabled: bool, login: bool, name: string, tokenLifetime: string}]
  monitoring: {disableMetrics: bool, enabled: bool}
  namespaceManagement: [{allowManagedBy: bool, name: string}]
  networkPolicy: {enabled: bool}
  nodePlacement: {nodeSelector: {"*": string}, tolerations: [*toleration]}
  notifications:
    enabled: bool
    env: [*envVar]
    image: string
    logFormat: one of text json
    logLevel: string
    logformat: string
    metrics: {interval: string, scrapeTimeout: string}
    replicas: int
    resources: *resources
    sourceNamespaces: [string]
    version: string
  oidcConfig: string
  priorityClassName: string
  prometheus: {enabled: bool, host: string, ingress: *ingress, route: *route, size: int}
  rbac: {defaultPolicy: string, policy: string, policyMatcherMode: string, scopes: string}
  redis:
    annotations: {"*": string}
    autotls: string
    disableTLSVerification: bool
    enabled: bool
    image: string
    labels: {"*": string}
    remote: string
    resources: *resources
    version: string
  repo:
    annotations: {"*": string}
    autotls: string
    enabled: bool
    env: [*envVar]
    execTimeout: int
    extraRepoCommandArgs: [string]
    image: string
    initContainers: [mapping]
    labels: {"*": string}
    logFormat: string
    logLevel: string
    metrics: {interval: string, scrapeTimeout: string}
    mountsatoken: bool
    remote: string
    replicas: int
    resources: *resources
    serviceaccount: string
    sidecarContainers: [mapping]
    systemCATrust:
      clusterTrustBundles: [{labelSelector: *labelSelector, name: string, optional: bool, path: string, signerName: string}]
      configMaps: [&projection {items: [{key: string, mode: int, path: string}], name: string, optional: bool}]
      dropImageCertificates: bool
      secrets: [*projection]
    verifytls: bool
    version: string
    volumeMounts: [*volumeMount]
    volumes: [mapping]
  repositoryCredentials: string
  resourceActions: [{action: string, group: string, kind: string}]
  resourceExclusions: string
  resourceHealthChecks: [{check: string, group: string, kind: string}]
  resourceIgnoreDifferences:
    all: &ignored {jqPathExpressions: [string], jsonPointers: [string], managedFieldsManagers: [string]}
    resourceIdentifiers: [{customization: *ignored, group: string, kind: string}]
  resourceInclusions: string
  resourceTrackingMethod: string
  server:
    annotations: {"*": string}
    autoscale:
      enabled: bool
      hpa:
        maxReplicas: int
        minReplicas: int
        scaleTargetRef: {apiVersion: string, kind: string, name: string}
        targetCPUUtilizationPercentage: int
    enableRolloutsUI: bool
    enabled: bool
    env: [*envVar]
    extraCommandArgs: [string]
    grpc: {host: string, ingress: *ingress}
    host: string
    ingress: *ingress
    initContainers: [mapping]
    insecure: bool
    labels: {"*": string}
    logFormat: string
    logLevel: string
    metrics: {interval: string, scrapeTimeout: string}
    replicas: int
    resources: *resources
    route: *route
    service: {type: string}
    sidecarContainers: [mapping]
    volumeMounts: [*volumeMount]
    volumes: [mapping]
  sourceNamespaces: [string]
  sso:
    dex:
      annotations: {"*": string}
      config: string
      env: [*envVar]
      groups: [string]
      image: string
      labels: {"*": string}
      openShiftOAuth: bool
      resources: *resources
      version: string
      volumeMounts: [*volumeMount]
      volumes: [mapping]
    keycloak: {host: string, image: string, resources: *resources, rootCA: string, verifyTLS: bool, version: string}
    provider: string
  statusBadgeEnabled: bool
  tls: {ca: {configMapName: string, secretName: string}, initialCerts: {"*": string}}
  usersAnonymousEnabled: bool
  version: string
  webTerminalEnabled: bool
  webhookSecrets:
    azureDevOps: {passwordSecretRef: {key: string, name: string}, usernameSecretRef: {key: string, name: string}}
    bitbucket: {webhookUUIDSecretRef: {key: string, name: string}}
    bitbucketServer: &webhook {webhookSecretRef: {key: string, name: string}}
    github: *webhook
    gitlab: *webhook
    gogs: *webhook
