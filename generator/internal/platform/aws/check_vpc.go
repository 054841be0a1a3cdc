package aws

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform/aws/ec2"
)

func (c configChecker) checkVPC() {
	subnets, publishAt := c.own.subnets(), c.top.At("publish").Or(c.Spec.At("publish"))
	if c.config.isInternal() && len(subnets) == 0 {
		c.Diags.Add(diag.IncompleteVPC, publishAt, "a private cluster can be reached only in an existing VPC; add platform.aws.subnets")
	}
	if c.config.isInternal() && c.own.PublicIPv4Pool != "" {
		c.Diags.Add(diag.InvalidAWSInstall, c.at("publicIpv4Pool"), "a private cluster has no public addresses; remove this")
	}
	switch hasNewForm := len(c.own.VPC.Subnets) > 0; {
	case hasNewForm && !c.Spec.Release.AtLeast(4, 19) && c.Spec.Release.Major > 0:
		c.Diags.Add(diag.InvalidAWSInstall, c.at("vpc"),
			"an installer before 4.19 ignores vpc.subnets; list the subnets under the spec's platform.aws.subnets")
	case hasNewForm && len(c.own.Subnets) > 0:
		c.Diags.Add(diag.InvalidAWSInstall, c.at("subnets"),
			"the installer refuses subnets beside vpc.subnets; list them all under the spec's platform.aws.subnets")
	case c.subnetsAreTheSpecs():
		c.checkSpecSubnets()
	default:
		c.checkPatchedSubnets()
	}
}

// subnetsAreTheSpecs is false once a patch has changed them, after which their zones are unknown.
func (c configChecker) subnetsAreTheSpecs() bool {
	return slices.EqualFunc(c.own.subnets(), subnetIDs(c.aws), func(subnet awsSubnet, id string) bool {
		return subnet.ID == id && len(subnet.Roles) == 0
	})
}

// checkSubnetID notes the id in listed.
func (c configChecker) checkSubnetID(at diag.Locator, id string, listed map[string]bool) {
	if !strings.HasPrefix(id, "subnet-") {
		c.Diags.Add(diag.InvalidValue, at, "%q is not a subnet's id; write one that starts with subnet-", id)
	} else if listed[id] {
		c.Diags.Add(diag.InvalidValue, at, "%s is listed twice, which the installer refuses; remove one", id)
	}
	listed[id] = true
}

func (c configChecker) checkSpecSubnets() {
	at, listed := c.aws.At("subnets"), map[string]bool{}
	at.Walk(func(n *document.Node) {
		if n.Kind == document.String {
			c.checkSubnetID(n, n.Text, listed)
		}
	})
	lacksPublic := len(c.aws.Subnets.List) > 0 && len(c.aws.Subnets.List) < 2*max(1, len(c.aws.Zones))
	for zone, ids := range c.aws.Subnets.ByZone {
		lacksPublic = lacksPublic || len(ids) == 1 && !ec2.IsEdgeZone(zone, c.aws.Region)
		c.checkSubnetsOfZone(zone, len(ids))
	}
	if lacksPublic && c.config.isExternal() {
		c.Diags.Add(diag.IncompleteVPC, at,
			"the installer needs a public subnet in each zone too; write zone: [private, public], or publish: Internal")
	}
}

func (c configChecker) checkSubnetsOfZone(zone string, count int) {
	switch at := c.aws.At("subnets", zone); {
	case count > 1 && ec2.IsEdgeZone(zone, c.aws.Region):
		c.Diags.Add(diag.InvalidAWSInstall, at, "the installer takes one subnet in a local zone, and these are %d; keep one", count)
	case count > 2:
		c.Diags.Add(diag.InvalidAWSInstall, at,
			"the installer takes one private and one public subnet in a zone, and these are %d; "+
				"keep two, and give any other to a pool", count)
	case count == 2 && c.config.isInternal():
		c.Diags.Add(diag.AWSAssumption, at,
			"a private cluster needs no public subnet, and the installer refuses a second private one in a zone; keep only the first")
	}
}

func (c configChecker) checkPatchedSubnets() {
	listed := map[string]bool{}
	for i, subnet := range c.own.subnets() {
		index := strconv.Itoa(i)
		at := cmp.Or(c.patchedAt("subnets", index), c.patchedAt("vpc", "subnets", index), c.aws.At("subnets"))
		c.checkSubnetID(at, subnet.ID, listed)
	}
	if problem := rolesProblem(c.own.VPC.Subnets, c.config.isInternal()); problem != "" {
		c.Diags.Add(diag.InvalidAWSInstall, c.at("vpc", "subnets"), "%s", problem)
	}
}

// The roles that a subnet may be given from 4.19.
const (
	edgeRole       = "EdgeNode"
	ingressRole    = "IngressControllerLB"
	publicAPIRole  = "ControlPlaneExternalLB"
	privateAPIRole = "ControlPlaneInternalLB"

	maxIngressSubnets = 10
)

var neededRoles = []string{"ClusterNode", "BootstrapNode", ingressRole, privateAPIRole, publicAPIRole}

// rolesProblem returns the first thing that is wrong with the subnets' roles, or "".
func rolesProblem(subnets []awsSubnet, isInternal bool) string {
	holders := map[string]int{}
	for _, subnet := range subnets {
		var roles []string
		for _, role := range subnet.Roles {
			roles = append(roles, role.Type)
			holders[role.Type]++
		}
		switch slices.Sort(roles); {
		case (len(roles) > 0) != (len(subnets[0].Roles) > 0):
			return "only some of the subnets have roles; give roles to all, or to none"
		// An unknown role is reported with the patch's types, and is probably the one that would be missing.
		case slices.ContainsFunc(roles, func(role string) bool { return role != edgeRole && !slices.Contains(neededRoles, role) }):
			return ""
		case len(slices.Compact(slices.Clone(roles))) < len(roles):
			return subnet.ID + " has a role twice; remove one"
		case len(roles) > 1 && slices.Contains(roles, edgeRole):
			return subnet.ID + " has another role beside " + edgeRole + "; keep that alone"
		case slices.Contains(roles, publicAPIRole) && slices.Contains(roles, privateAPIRole):
			return subnet.ID + " cannot be both " + publicAPIRole + " and " + privateAPIRole + "; give the first to a public subnet"
		}
	}
	return clusterRolesProblem(holders, isInternal)
}

// clusterRolesProblem takes the number of subnets that have each role.
func clusterRolesProblem(holders map[string]int, isInternal bool) string {
	missing := slices.DeleteFunc(slices.Clone(neededRoles), func(role string) bool {
		return holders[role] > 0 || isInternal && role == publicAPIRole
	})
	switch {
	case len(holders) > 0 && len(missing) > 0:
		return "no subnet has the role " + strings.Join(missing, " or ") + "; give each role to one at least"
	case isInternal && holders[publicAPIRole] > 0:
		return "a private cluster has no " + publicAPIRole + "; remove that role"
	case holders[ingressRole] > maxIngressSubnets:
		return "more than " + strconv.Itoa(maxIngressSubnets) + " subnets have the role " + ingressRole + "; take it from some"
	}
	return ""
}
