package cluster

import (
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/spec/secrets"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// checkMachineSets checks what holds on every platform, and then what holds on this one.
func (c checker) checkMachineSets(sets platform.MachineSets) {
	if at := c.Spec.At("platform", platforms.KeyOf(c.Cluster), "infraID"); sets.InfraID() == "" {
		c.Diags.Add(diag.MissingField, at, "pools need infraID, which exists once the cluster is installed; write what this prints: %s",
			platform.FindInfraID)
	} else {
		valid.Label(c.Diags, at, sets.InfraID())
	}
	for _, pool := range c.Spec.AllPools {
		zones := zonesOf(c.Cluster, pool)
		c.checkPool(pool)
		c.checkNames(pool, zones)
		c.checkHealthCheck(pool)
		c.checkWindows(pool)
		c.checkSecrets(pool, zones)
	}
	sets.Check()
}

func (c checker) checkWindows(pool *spec.Pool) {
	if pool.OS == spec.Windows && !c.installs(spec.OperatorWindows) {
		c.Diags.Add(diag.WindowsPool, pool.At("os"), "Windows machines become nodes only through the Windows Machine Config Operator; add windows: {} under operators")
	}
}

func (c checker) checkSecrets(pool *spec.Pool, zones []zonal) {
	for _, z := range zones {
		for _, use := range secrets.Uses(z.value) {
			c.Diags.Add(diag.InvalidPool, pool, "its MachineSets would hold %s, which only an install config has filled in; write the value out",
				secrets.Reference(use.Name))
		}
	}
}

func (c checker) checkNames(pool *spec.Pool, zones []zonal) {
	name, at := platform.PoolName(pool)
	if !valid.Subdomain(c.Diags, at, name) {
		return
	}
	if name == "worker" || name == "master" {
		c.Diags.Add(diag.InstallerPoolName, at, "the installer has its own pool %q, whose machines this one would take over or be mistaken for; choose another name", name)
	}
	if pool.At("autoscale", "name").Present() {
		valid.Subdomain(c.Diags, pool.At("autoscale", "name"), pool.Autoscale.Name)
	}
	for _, z := range zones {
		switch full := z.name(); {
		// The name is also a label's value.
		case len(full) > validation.LabelValueMaxLength:
			c.Diags.Add(diag.InvalidName, at, "the MachineSet's name %q is over %d characters; give the pool a shorter key, or a name",
				full, validation.LabelValueMaxLength)
		case z.hasShortName() && z.provider.WindowsNameProblem(full) != "":
			c.Diags.Add(diag.WindowsPool, at, "%s; give the pool a shorter key or name, such as win", z.provider.WindowsNameProblem(full))
		default:
			continue
		}
		return
	}
}

func (c checker) checkHealthCheck(pool *spec.Pool) {
	if pool.HealthCheck == nil {
		return
	}
	if at := pool.At("healthCheck", "nodeStartupTimeout"); at.Present() {
		if timeout, err := time.ParseDuration(at.Text); err != nil || timeout < 0 {
			c.Diags.Add(diag.InvalidPool, at, "%q is not a length of time; write one such as 20m", at.Text)
		}
	}
	if most := pool.HealthCheck.MaxUnhealthy; most != nil && most.Type == intstr.String {
		digits, isPercentage := strings.CutSuffix(most.StrVal, "%")
		if percent, err := strconv.Atoi(digits); err != nil || !isPercentage || percent < 0 || percent > 100 || digits != strconv.Itoa(percent) {
			c.Diags.Add(diag.InvalidPool, pool.At("healthCheck", "maxUnhealthy"), "%q is not a percentage; write one such as 40%%, or a count without quotes", most.StrVal)
		}
	}
}
