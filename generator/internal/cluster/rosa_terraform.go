package cluster

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"virtwave.dev/virtwave/generator/internal/spec"
)

func rosaTerraform(c *spec.Cluster, pools []rosaPool) []byte {
	file := hclwrite.NewEmptyFile()
	root := file.Body()
	providers := root.AppendNewBlock("terraform", nil).Body().AppendNewBlock("required_providers", nil).Body()
	providers.SetAttributeValue("rhcs", cty.ObjectVal(map[string]cty.Value{
		"source": cty.StringVal("terraform-redhat/rhcs"), "version": cty.StringVal("~> 1.7"),
	}))
	clusterID := variable(root, "cluster_id", "The ID that rosa describe cluster prints for "+c.Metadata.Name)
	resourceType := "rhcs_machine_pool"
	if isHosted(c) {
		resourceType = "rhcs_hcp_machine_pool"
	}
	// A hosted pool needs a subnet, so each zone whose subnet the spec does not give becomes a variable.
	subnets := map[string]hcl.Traversal{}
	for _, p := range pools {
		if isHosted(c) && p.subnet == "" && subnets[p.zone] == nil {
			name := strings.TrimSuffix("subnet_id_"+strings.ReplaceAll(p.zone, "-", "_"), "_")
			subnets[p.zone] = variable(root, name, "The cluster's private subnet in "+cmp.Or(p.zone, "the pools' zone"))
		}
	}
	for _, p := range pools {
		root.AppendNewline()
		body := root.AppendNewBlock("resource", []string{resourceType, p.name}).Body()
		body.SetAttributeTraversal("cluster", clusterID)
		body.SetAttributeValue("name", cty.StringVal(p.name))
		if p.subnet != "" {
			body.SetAttributeValue("subnet_id", cty.StringVal(p.subnet))
		} else if isHosted(c) {
			body.SetAttributeTraversal("subnet_id", subnets[p.zone])
		}
		if p.Autoscale == nil {
			body.SetAttributeValue("replicas", number(p.most))
		}
		if isHosted(c) {
			p.setHosted(body)
		} else {
			p.setClassic(body)
		}
		p.setNodes(body)
	}
	return append([]byte(generatedBy(c)+"\n"), hclwrite.Format(file.Bytes())...)
}

func variable(root *hclwrite.Body, name, description string) hcl.Traversal {
	root.AppendNewline()
	body := root.AppendNewBlock("variable", []string{name}).Body()
	body.SetAttributeValue("description", cty.StringVal(description))
	body.SetAttributeRaw("type", hclwrite.TokensForIdentifier("string"))
	return hcl.Traversal{hcl.TraverseRoot{Name: "var"}, hcl.TraverseAttr{Name: name}}
}

func (p rosaPool) setClassic(body *hclwrite.Body) {
	body.SetAttributeValue("machine_type", cty.StringVal(p.InstanceType))
	if p.Autoscale != nil {
		body.SetAttributeValue("autoscaling_enabled", cty.True)
		body.SetAttributeValue("min_replicas", number(p.fewest))
		body.SetAttributeValue("max_replicas", number(p.most))
	}
	if p.zone != "" || p.subnet != "" {
		body.SetAttributeValue("multi_availability_zone", cty.False)
	}
	if p.zone != "" && p.subnet == "" {
		body.SetAttributeValue("availability_zone", cty.StringVal(p.zone))
	}
	if !p.Disk.Size.IsZero() {
		body.SetAttributeValue("disk_size", cty.NumberIntVal(gibibytes(p.Disk)))
	}
	if p.IsSpot() {
		body.SetAttributeValue("use_spot_instances", cty.True)
		if price, err := cty.ParseNumberVal(p.Spot.MaxPrice); err == nil {
			body.SetAttributeValue("max_spot_price", price)
		}
	}
	if len(p.SecurityGroups) > 0 {
		body.SetAttributeValue("aws_additional_security_group_ids", textList(p.SecurityGroups))
	}
	if len(p.Tags) > 0 {
		body.SetAttributeRaw("aws_tags", withSafeKeys(textMap(p.Tags)))
	}
}

func (p rosaPool) setHosted(body *hclwrite.Body) {
	body.SetAttributeValue("auto_repair", cty.BoolVal(p.autoRepair()))
	scaling := map[string]cty.Value{"enabled": cty.BoolVal(p.Autoscale != nil)}
	if p.Autoscale != nil {
		scaling["min_replicas"], scaling["max_replicas"] = number(p.fewest), number(p.most)
	}
	body.SetAttributeValue("autoscaling", cty.ObjectVal(scaling))
	machines := map[string]cty.Value{"instance_type": cty.StringVal(p.InstanceType)}
	if !p.Disk.Size.IsZero() {
		machines["disk_size"] = cty.NumberIntVal(gibibytes(p.Disk))
	}
	if len(p.SecurityGroups) > 0 {
		machines["additional_security_group_ids"] = textList(p.SecurityGroups)
	}
	if len(p.Tags) > 0 {
		machines["tags"] = textMap(p.Tags)
	}
	body.SetAttributeRaw("aws_node_pool", withSafeKeys(cty.ObjectVal(machines)))
}

func (p rosaPool) setNodes(body *hclwrite.Body) {
	if len(p.NodeLabels) > 0 {
		body.SetAttributeRaw("labels", withSafeKeys(textMap(p.NodeLabels)))
	}
	var taints []cty.Value
	for _, taint := range p.NodeTaints {
		taints = append(taints, textMap(map[string]string{"key": taint.Key, "value": taint.Value, "schedule_type": string(taint.Effect)}))
	}
	if taints != nil {
		body.SetAttributeValue("taints", cty.ListVal(taints))
	}
}

// withSafeKeys is hclwrite.TokensForValue, but for the key "for", which that leaves bare to be read as a loop.
func withSafeKeys(value cty.Value) hclwrite.Tokens {
	if !value.Type().IsObjectType() {
		return hclwrite.TokensForValue(value)
	}
	var entries []hclwrite.ObjectAttrTokens
	for key, item := range value.Elements() {
		name := hclwrite.TokensForValue(key)
		if text := key.AsString(); hclsyntax.ValidIdentifier(text) && text != "for" {
			name = hclwrite.TokensForIdentifier(text)
		}
		entries = append(entries, hclwrite.ObjectAttrTokens{Name: name, Value: withSafeKeys(item)})
	}
	return hclwrite.TokensForObject(entries)
}

func number(n int) cty.Value { return cty.NumberIntVal(int64(n)) }

func textList(texts []string) cty.Value {
	values := make([]cty.Value, len(texts))
	for i, text := range texts {
		values[i] = cty.StringVal(text)
	}
	return cty.TupleVal(values)
}

func textMap(texts map[string]string) cty.Value {
	values := map[string]cty.Value{}
	for key, text := range texts {
		values[key] = cty.StringVal(text)
	}
	return cty.ObjectVal(values)
}
