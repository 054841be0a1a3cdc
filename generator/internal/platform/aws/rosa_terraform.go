package aws

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"virtwave.dev/virtwave/generator/internal/platform/terraform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// rosaTerraform returns the pools of a ROSA cluster for the rhcs provider.
func rosaTerraform(c *spec.Cluster) []byte {
	file, pools := terraform.NewFile("terraform-redhat/rhcs", "~> 1.7"), allROSAPools(c)
	declare(file, "cluster_id", "The ID that rosa describe cluster prints for "+c.Metadata.Name)
	declared := map[string]bool{}
	for _, p := range pools {
		if isHosted(c) && p.subnet == "" && !declared[p.zone] {
			declared[p.zone] = true
			declare(file, p.subnetVariable(), "The cluster's private subnet in "+cmp.Or(p.zone, "the pools' zone"))
		}
	}
	resourceType, setMachines := "rhcs_machine_pool", rosaPool.setClassic
	if isHosted(c) {
		resourceType, setMachines = "rhcs_hcp_machine_pool", rosaPool.setHosted
	}
	for _, p := range pools {
		body := terraform.Block(file.Body(), "resource", resourceType, p.name)
		terraform.Set(body, terraform.Is("cluster", terraform.Reference("var", "cluster_id")), terraform.Is("name", terraform.Text(p.name)))
		if p.subnet != "" {
			terraform.Set(body, terraform.Is("subnet_id", terraform.Text(p.subnet)))
		} else if isHosted(c) {
			terraform.Set(body, terraform.Is("subnet_id", terraform.Reference("var", p.subnetVariable())))
		}
		if p.Autoscale == nil {
			terraform.Set(body, terraform.Is("replicas", terraform.Number(p.most)))
		}
		setMachines(p, body)
		p.setNodes(body)
	}
	return hclwrite.Format(file.Bytes())
}

func declare(file *hclwrite.File, variable, description string) {
	terraform.Set(terraform.Block(file.Body(), "variable", variable), terraform.Is("description", terraform.Text(description)), terraform.Is("type", terraform.Reference("string")))
}

// subnetVariable stands for the subnet that a hosted pool needs, where the spec does not give it.
func (p rosaPool) subnetVariable() string {
	return strings.TrimSuffix("subnet_id_"+strings.ReplaceAll(p.zone, "-", "_"), "_")
}

func (p rosaPool) bounds() []terraform.Attribute {
	if p.Autoscale == nil {
		return nil
	}
	return []terraform.Attribute{terraform.Is("min_replicas", terraform.Number(p.fewest)), terraform.Is("max_replicas", terraform.Number(p.most))}
}

// instanceSettings are alike in both resources, but for a prefix on AWS's own.
func (p rosaPool) instanceSettings(awsPrefix string) (settings []terraform.Attribute) {
	if !p.Disk.Size.IsZero() {
		settings = append(settings, terraform.Is("disk_size", terraform.Number(p.Disk.GiB())))
	}
	if len(p.SecurityGroups) > 0 {
		settings = append(settings, terraform.Is(awsPrefix+"additional_security_group_ids", terraform.TextList(p.SecurityGroups...)))
	}
	if len(p.Tags) > 0 {
		settings = append(settings, terraform.Is(awsPrefix+"tags", terraform.TextMap(p.Tags)))
	}
	return settings
}

func (p rosaPool) setClassic(body *hclwrite.Body) {
	terraform.Set(body, terraform.Is("machine_type", terraform.Text(p.InstanceType)))
	if p.Autoscale != nil {
		terraform.Set(body, terraform.Is("autoscaling_enabled", terraform.Bool(true)))
	}
	terraform.Set(body, p.bounds()...)
	if p.zone != "" || p.subnet != "" {
		terraform.Set(body, terraform.Is("multi_availability_zone", terraform.Bool(false)))
	}
	if p.zone != "" && p.subnet == "" {
		terraform.Set(body, terraform.Is("availability_zone", terraform.Text(p.zone)))
	}
	if p.IsSpot() {
		terraform.Set(body, terraform.Is("use_spot_instances", terraform.Bool(true)))
		if price, err := strconv.ParseFloat(p.Spot.MaxPrice, 64); err == nil {
			terraform.Set(body, terraform.Is("max_spot_price", terraform.Number(price)))
		}
	}
	terraform.Set(body, p.instanceSettings("aws_")...)
}

func (p rosaPool) setHosted(body *hclwrite.Body) {
	scaling := append([]terraform.Attribute{terraform.Is("enabled", terraform.Bool(p.Autoscale != nil))}, p.bounds()...)
	machines := append([]terraform.Attribute{terraform.Is("instance_type", terraform.Text(p.InstanceType))}, p.instanceSettings("")...)
	terraform.Set(body, terraform.Is("auto_repair", terraform.Bool(p.autoRepair())), terraform.Is("autoscaling", terraform.Object(scaling...)), terraform.Is("aws_node_pool", terraform.Object(machines...)))
}

func (p rosaPool) setNodes(body *hclwrite.Body) {
	if len(p.NodeLabels) > 0 {
		terraform.Set(body, terraform.Is("labels", terraform.TextMap(p.NodeLabels)))
	}
	var taints []hclwrite.Tokens
	for _, taint := range p.NodeTaints {
		taints = append(taints, terraform.Object(terraform.Is("key", terraform.Text(taint.Key)), terraform.Is("value", terraform.Text(taint.Value)), terraform.Is("schedule_type", terraform.Text(string(taint.Effect)))))
	}
	if taints != nil {
		terraform.Set(body, terraform.Is("taints", terraform.Column(taints...)))
	}
}
