//go:build sources

// Package crds pins the modules that the tests' CRDs are read or generated from.
package crds

import (
	_ "github.com/openshift/api/route/v1"
	_ "github.com/operator-framework/api/crds"
	_ "kubevirt.io/api/core/v1"
	_ "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"
)
