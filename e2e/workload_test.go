package e2e

import "testing"

// TestWorkloads runs every case at once on one cluster, each with a namespace and a repository of its own.
func TestWorkloads(t *testing.T) {
	t.Parallel()
	c := startCluster(t)
	c.install(t, knownCRDs(t), "Application", "AppProject", "VirtualMachine", "DataVolume", "Route")
	c.runOpenShift(t)
	c.playVirtualization(t)
	c.playRouter(t)
	b := startBackend(t)
	none := startArgoCD(t, c, b, "none", nil)
	usual := startArgoCD(t, c, b, "usual", usualChecks)
	ours := startArgoCD(t, c, b, "ours", shippedChecks(t))

	for _, layout := range []string{"layers", "per-vm", "single"} {
		for _, a := range []*argoCD{none, usual, ours} {
			parallel(t, "lifecycle/"+layout+"/"+a.namespace, func(t *testing.T) {
				testLifecycle(newSite(t, a, layout+"-"+a.namespace, "layout: "+layout))
			})
		}
	}
	parallel(t, "lifecycle/per-vm/plugin", func(t *testing.T) { testLifecycle(newSite(t, ours, "per-vm-plugin", "layout: per-vm, "+viaPlugin)) })
	parallel(t, "deliveries", func(t *testing.T) { testDeliveriesAgree(t, ours) })
	parallel(t, "failure", func(t *testing.T) { testFailureReachesRoot(newSite(t, ours, "failure", "")) })
	parallel(t, "mac", func(t *testing.T) { testInjectedMAC(newSite(t, ours, "mac", "")) })
	parallel(t, "inferred", func(t *testing.T) { testInferredInstancetype(newSite(t, ours, "inferred", "")) })
	parallel(t, "plugin/refusals", func(t *testing.T) { testPluginRefusals(newSite(t, none, "refusals", viaPlugin)) })
	parallel(t, "plugin/announcement", func(t *testing.T) { testPluginAnnouncement(newSite(t, none, "announcement", viaPlugin)) })
	for _, layout := range []string{"layers", "per-vm"} {
		parallel(t, "plan/"+layout, func(t *testing.T) { testPlanForetells(newSite(t, ours, "plan-"+layout, "layout: "+layout)) })
	}

	for name, gitops := range map[string]string{"layers": "", "per-vm": "layout: per-vm", "single": "layout: single", "plugin": viaPlugin} {
		parallel(t, "growth/"+name, func(t *testing.T) { testGrowth(newSite(t, ours, "growth-"+name, gitops)) })
	}
	parallel(t, "growth/kubectl", func(t *testing.T) { testKubectlClaimGrows(newSite(t, none, "kubectl", "")) })
	parallel(t, "growth/kubectl-control", func(t *testing.T) { testKubectlClaimRefused(newSite(t, none, "migrated", "layout: single")) })
	parallel(t, "growth/unbound", func(t *testing.T) { testUnboundClaimHolds(newSite(t, ours, "unbound", "")) })
	for _, layout := range []string{"layers", "per-vm"} {
		parallel(t, "rename/"+layout, func(t *testing.T) { testRename(newSite(t, ours, "rename-"+layout, "layout: "+layout)) })
	}
	parallel(t, "rename/scheduler", func(t *testing.T) { testOneGuestADisk(t, none) })
	parallel(t, "retire/only", func(t *testing.T) { testRetire(newSite(t, ours, "retire-only", "")) })
	parallel(t, "retire/per-vm", func(t *testing.T) { testRetire(newSite(t, ours, "retire-per-vm", "layout: per-vm"), "other: {}") })
	parallel(t, "retire/plugin", func(t *testing.T) { testRetire(newSite(t, ours, "retire-plugin", viaPlugin), "other: {}") })

	parallel(t, "targets/joining", func(t *testing.T) { testJoiningTargets(newSite(t, ours, "plant", "")) })
	parallel(t, "targets/plugin", func(t *testing.T) { testTargetsThroughPlugin(newSite(t, ours, "mill", "")) })

	parallel(t, "waves/wait", func(t *testing.T) { testWavesWait(newSite(t, ours, "wait", "")) })
	parallel(t, "waves/broken-child", func(t *testing.T) { testBrokenChildHolds(newSite(t, ours, "broken", "")) })
	parallel(t, "control/no-check-does-not-wait", func(t *testing.T) { testWavesRush(newSite(t, none, "rush", "")) })
	parallel(t, "control/usual-check-passes-broken-child", func(t *testing.T) { testBrokenChildPasses(newSite(t, usual, "passed", "")) })
	parallel(t, "control/awaited-disk-hangs", func(t *testing.T) { testAwaitedDiskHangs(newSite(t, usual, "awaited", "")) })
	parallel(t, "control/retained-disk-hangs", func(t *testing.T) { testRetainedDiskHangs(newSite(t, none, "retained", "layout: single")) })
	parallel(t, "control/inferred-hangs", func(t *testing.T) { testUnignoredInferenceHangs(newSite(t, none, "unignored", "layout: single")) })
	parallel(t, "control/edited-disk-hangs", func(t *testing.T) { testEditedDiskHangs(newSite(t, none, "edited", "layout: single")) })
}
