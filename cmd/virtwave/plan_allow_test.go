package main

import (
	"slices"
	"testing"

	"virtwave.dev/virtwave/generator"
)

func TestAllowAcceptsAnEffectOrOneObject(t *testing.T) {
	for value, want := range map[string][]string{
		"outage":                         {"shop", "mail"},
		"orphan,update":                  nil,
		"outage:VirtualMachine/web":      nil,
		"outage:mail/VirtualMachine/web": {"mail"},
	} {
		changes := []generator.Change{
			{Effect: "outage", Kind: "VirtualMachine", Namespace: "shop", Name: "web"},
			{Effect: "outage", Kind: "VirtualMachine", Namespace: "mail", Name: "web"},
			{Effect: "update", Kind: "VirtualMachine", Namespace: "bank", Name: "web"},
		}
		var given allowances
		must(t, given.Set(value))
		given.apply(changes)
		var got []string
		for _, c := range changes {
			if c.Accepted {
				got = append(got, c.Namespace)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s accepts %v, want %v", value, got, want)
		}
	}
}
