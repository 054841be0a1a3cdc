package e2e

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// play stands in for a controller: until the test ends, it calls reconcile on every object of a kind, again and again.
func (c *cluster) play(t *testing.T, r resource, reconcile func(*object) error) {
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		for ; t.Context().Err() == nil; time.Sleep(time.Second) {
			list, err := c.client.Resource(r).List(context.Background(), metav1.ListOptions{})
			for i := 0; err == nil && i < len(list.Items); i++ {
				err = ignoreRaces(reconcile(&list.Items[i]))
			}
			if ignoreRaces(err) != nil && t.Context().Err() == nil {
				t.Errorf("playing the controller of %s: %v", r.Resource, err)
				return
			}
		}
	})
}

// ignoreRaces drops the errors that come of an object, its kind or its namespace coming or going meanwhile.
func ignoreRaces(err error) error {
	if apierrors.IsNotFound(err) || apierrors.IsAlreadyExists(err) || apierrors.HasStatusCause(err, "NamespaceTerminating") {
		return nil
	}
	return err
}

func (c *cluster) setStatus(r resource, o *object, status string) error {
	return c.patch(r, o.GetNamespace(), o.GetName(), "status: "+status, "status")
}

// createOwned makes an object that the garbage collector deletes with its owner.
func (c *cluster) createOwned(r resource, owner, o *object) error {
	o.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(owner, owner.GroupVersionKind())})
	_, err := c.client.Resource(r).Namespace(owner.GetNamespace()).Create(context.Background(), o, metav1.CreateOptions{})
	return err
}

const waitingForConsumer = "WaitForFirstConsumer"

// playVirtualization plays CDI and KubeVirt on WaitForFirstConsumer storage: a disk is filled only when its VM starts.
func (c *cluster) playVirtualization(t *testing.T) {
	c.play(t, dataVolumes, c.claimDisk)
	c.play(t, virtualMachines, c.runVM)
}

func (c *cluster) claimDisk(disk *object) error {
	if text(disk, "status", "phase") != "" {
		return nil
	}
	claim := &object{Object: map[string]any{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "spec": map[string]any{
		"accessModes": []any{"ReadWriteOnce"}, "resources": field(disk, "spec", "storage", "resources"),
	}}}
	claim.SetName(disk.GetName())
	// CDI copies these, Argo CD's own among them.
	claim.SetLabels(disk.GetLabels())
	claim.SetAnnotations(disk.GetAnnotations())
	if err := ignoreRaces(c.createOwned(claims, disk, claim)); err != nil {
		return err
	}
	return c.setStatus(dataVolumes, disk, fmt.Sprintf(
		`{phase: %s, conditions: [{type: Bound, status: "False", reason: Pending}, {type: Running, status: "False"}]}`, waitingForConsumer))
}

func (c *cluster) runVM(vm *object) error {
	if vm.GetDeletionTimestamp() != nil || text(vm, "status", "printableStatus") != "" {
		return nil
	}
	for _, disk := range entries(vm, "spec", "dataVolumeTemplates") {
		disk.SetGroupVersionKind(dataVolumes.GroupVersion().WithKind("DataVolume"))
		if err := ignoreRaces(c.createOwned(dataVolumes, vm, disk)); err != nil {
			return err
		}
	}
	if strategy := text(vm, "spec", "runStrategy"); strategy == "Halted" || strategy == "Manual" {
		return c.setStatus(virtualMachines, vm,
			`{printableStatus: Stopped, conditions: [{type: Ready, status: "False", reason: VMINotExists, message: VMI does not exist}]}`)
	}
	for _, volume := range entries(vm, "spec", "template", "spec", "volumes") {
		if name := text(volume, "dataVolume", "name"); name != "" {
			disk, err := c.client.Resource(dataVolumes).Namespace(vm.GetNamespace()).Get(context.Background(), name, metav1.GetOptions{})
			if err != nil || text(disk, "status", "phase") == "" {
				return err
			}
			if err := c.setStatus(dataVolumes, disk, `{phase: Succeeded, conditions: [{type: Ready, status: "True"}]}`); err != nil {
				return err
			}
		}
	}
	return c.setStatus(virtualMachines, vm, `{printableStatus: Running, created: true, ready: true, conditions: [{type: Ready, status: "True"}]}`)
}

// playRouter admits every Route that names no host. The others are for a test to admit.
func (c *cluster) playRouter(t *testing.T) {
	c.play(t, routes, func(route *object) error {
		if text(route, "spec", "host") != "" || field(route, "status", "ingress") != nil {
			return nil
		}
		return c.admit(route)
	})
}

func (c *cluster) admit(route *object) error {
	return c.setStatus(routes, route, `{ingress: [{routerName: default, conditions: [{type: Admitted, status: "True"}]}]}`)
}
