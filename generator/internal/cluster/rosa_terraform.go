package cluster

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/tf"
)

// ROSATerraform returns the pools of a ROSA cluster for the rhcs provider.
func ROSATerraform(c *spec.Cluster) []byte {
	file, pools := tf.NewFile("terraform-redhat/rhcs", "~> 1.7"), allROSAPools(c)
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
		body := tf.Block(file.Body(), "resource", resourceType, p.name)
		tf.Set(body, tf.Is("cluster", tf.Reference("var", "cluster_id")), tf.Is("name", tf.Text(p.name)))
		if p.subnet != "" {
			tf.Set(body, tf.Is("subnet_id", tf.Text(p.subnet)))
		} else if isHosted(c) {
			tf.Set(body, tf.Is("subnet_id", tf.Reference("var", p.subnetVariable())))
		}
		if p.Autoscale == nil {
			tf.Set(body, tf.Is("replicas", tf.Number(p.most)))
		}
		setMachines(p, body)
		p.setNodes(body)
	}
	return hclwrite.Format(file.Bytes())
}

func declare(file *hclwrite.File, variable, description string) {
	tf.Set(tf.Block(file.Body(), "variable", variable), tf.Is("description", tf.Text(description)), tf.Is("type", tf.Reference("string")))
}

// subnetVariable stands for the subnet that a hosted pool needs, where the spec does not give it.
func (p rosaPool) subnetVariable() string {
	return strings.TrimSuffix("subnet_id_"+strings.ReplaceAll(p.zone, "-", "_"), "_")
}

func (p rosaPool) bounds() []tf.Attribute {
	if p.Autoscale == nil {
		return nil
	}
	return []tf.Attribute{tf.Is("min_replicas", tf.Number(p.fewest)), tf.Is("max_replicas", tf.Number(p.most))}
}

// instanceSettings are alike in both resources, but for a prefix on AWS's own.
func (p rosaPool) instanceSettings(awsPrefix string) (settings []tf.Attribute) {
	if !p.Disk.Size.IsZero() {
		settings = append(settings, tf.Is("disk_size", tf.Number(gibibytes(p.Disk))))
	}
	if len(p.SecurityGroups) > 0 {
		settings = append(settings, tf.Is(awsPrefix+"additional_security_group_ids", tf.TextList(p.SecurityGroups...)))
	}
	if len(p.Tags) > 0 {
		settings = append(settings, tf.Is(awsPrefix+"tags", tf.TextMap(p.Tags)))
	}
	return settings
}

func (p rosaPool) setClassic(body *hclwrite.Body) {
	tf.Set(body, tf.Is("machine_type", tf.Text(p.InstanceType)))
	if p.Autoscale != nil {
		tf.Set(body, tf.Is("autoscaling_enabled", tf.Bool(true)))
	}
	tf.Set(body, p.bounds()...)
	if p.zone != "" || p.subnet != "" {
		tf.Set(body, tf.Is("multi_availability_zone", tf.Bool(false)))
	}
	if p.zone != "" && p.subnet == "" {
		tf.Set(body, tf.Is("availability_zone", tf.Text(p.zone)))
	}
	if p.IsSpot() {
		tf.Set(body, tf.Is("use_spot_instances", tf.Bool(true)))
		if price, err := strconv.ParseFloat(p.Spot.MaxPrice, 64); err == nil {
			tf.Set(body, tf.Is("max_spot_price", tf.Number(price)))
		}
	}
	tf.Set(body, p.instanceSettings("aws_")...)
}

func (p rosaPool) setHosted(body *hclwrite.Body) {
	scaling := append([]tf.Attribute{tf.Is("enabled", tf.Bool(p.Autoscale != nil))}, p.bounds()...)
	machines := append([]tf.Attribute{tf.Is("instance_type", tf.Text(p.InstanceType))}, p.instanceSettings("")...)
	tf.Set(body, tf.Is("auto_repair", tf.Bool(p.autoRepair())), tf.Is("autoscaling", tf.Object(scaling...)), tf.Is("aws_node_pool", tf.Object(machines...)))
}

func (p rosaPool) setNodes(body *hclwrite.Body) {
	if len(p.NodeLabels) > 0 {
		tf.Set(body, tf.Is("labels", tf.TextMap(p.NodeLabels)))
	}
	var taints []hclwrite.Tokens
	for _, taint := range p.NodeTaints {
		taints = append(taints, tf.Object(tf.Is("key", tf.Text(taint.Key)), tf.Is("value", tf.Text(taint.Value)), tf.Is("schedule_type", tf.Text(string(taint.Effect)))))
	}
	if taints != nil {
		tf.Set(body, tf.Is("taints", tf.Column(taints...)))
	}
}
