# A cluster on Azure in a virtual network that exists, with spot capacity that comes and goes with demand.
apiVersion: virtwave.dev/v1alpha1
kind: Cluster
metadata:
  name: retail
spec:
  version: "4.20"
  baseDomain: example.com
  sshKeys: ["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAINDYw4GHn0sh71j+xCwHbApAJCCU0b5QosG8s8Tauj8U user1@example.com"]
  gitops:
    repoURL: https://git.example.com/platform/fleet.git
  network: {machine: 10.40.0.0/16}
  platform:
    azure:
      region: eastus
      zones: ["1", "2"]
      baseDomainResourceGroup: dns
      networkResourceGroup: networks
      virtualNetwork: retail
      controlPlaneSubnet: control-plane
      computeSubnet: compute
      # These two exist once the cluster is installed.
      infraID: retail-a1b2c
      image: /resourceGroups/retail-a1b2c-rg/providers/Microsoft.Compute/galleries/gallery_retail_a1b2c/images/retail-a1b2c-gen2/versions/latest
  pools:
    batch:
      instanceType: Standard_D8s_v5
      autoscale: {min: 0, max: 4}
      spot: true
      taints: ["example.com/batch:NoSchedule"]
