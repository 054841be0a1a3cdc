package vsphereimport

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/platform/vsphere"
)

func text(fields draft.Fields, key string) string {
	value, _ := fields[key].(string)
	return value
}

// withholdLogins takes both forms, since an agent install's section is kept as it is.
func withholdLogins(config draft.Fields) {
	own := draft.Map(config, "platform", key)
	vcenters := draft.Maps(own, "vcenters")
	for _, vcenter := range vcenters {
		vcenter["user"], vcenter["password"] = vsphere.Login(text(vcenter, "server"), text(vcenters[0], "server"))
	}
	if own["vCenter"] != nil || own["username"] != nil || own["password"] != nil {
		own["username"], own["password"] = vsphere.Login("", "")
	}
}

// CompleteInstall leaves the flat form as it is, since a render may have it too.
func (*cluster) CompleteInstall(config draft.Fields) {
	draft.ListVIPs(draft.Map(config, "platform", key))
}

// convert gives the flat form from before 4.13 its vcenters and failureDomains, and names their whole paths.
func convert(own draft.Fields) {
	if own["vcenters"] == nil && own["vCenter"] != nil {
		own["vcenters"] = []any{moved(own, map[string]string{"vCenter": "server", "username": "user", "password": "password"})}
	}
	vcenters := draft.Maps(own, "vcenters")
	if len(vcenters) == 0 {
		return
	}
	// Beside the newer fields, the installer ignores these.
	flat := moved(own, map[string]string{
		"datacenter": "datacenter", "cluster": "computeCluster", "defaultDatastore": "datastore", "network": "network",
		"folder": "folder", "resourcePool": "resourcePool",
	})
	moved(own, map[string]string{"vCenter": "", "username": "", "password": ""})
	draft.Rename(flat, "network", "networks", draft.Listed)
	if datacenters, _ := vcenters[0]["datacenters"].([]any); len(datacenters) > 0 {
		draft.Fill(flat, draft.Fields{"datacenter": datacenters[0]})
	}
	draft.Fill(own, draft.Fields{"failureDomains": []any{
		draft.Fields{"name": vsphere.SoleName, "region": vsphere.SoleRegion, "zone": vsphere.SoleZone, "topology": flat},
	}})
	for _, domain := range draft.Maps(own, "failureDomains") {
		completeDomain(domain, vcenters, text(flat, "datacenter"))
	}
	for _, vcenter := range vcenters {
		draft.DropDefaults(vcenter, draft.Fields{"port": int64(443)})
	}
}

// moved takes fields out of a mapping, and returns those that say something under their new names.
func moved(from draft.Fields, names map[string]string) draft.Fields {
	to := draft.Fields{}
	for old, name := range names {
		if value := from[old]; value != nil && value != "" {
			to[name] = value
		}
		delete(from, old)
	}
	return to
}

func completeDomain(domain draft.Fields, vcenters []draft.Fields, usualDatacenter string) {
	topology := draft.Map(domain, "topology")
	draft.Fill(domain, draft.Fields{"server": vcenters[0]["server"]})
	if usualDatacenter != "" {
		draft.Fill(topology, draft.Fields{"datacenter": usualDatacenter})
	}
	datacenter := text(topology, "datacenter")
	for field, kind := range map[string]string{"computeCluster": vsphere.Hosts, "datastore": vsphere.Datastores, "folder": vsphere.VMs} {
		if name := text(topology, field); name != "" {
			topology[field] = vsphere.Below(vsphere.Root(datacenter, kind), name)
		}
	}
	for _, vcenter := range vcenters {
		known, _ := vcenter["datacenters"].([]any)
		if text(vcenter, "server") == text(domain, "server") && datacenter != "" && !slices.Contains(known, any(datacenter)) {
			vcenter["datacenters"] = append(known, datacenter)
		}
	}
}
