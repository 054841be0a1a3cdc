package aws

import (
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func (c cloud) CheckOperator(key string, settings *spec.Operator) {
	switch key {
	case spec.OperatorVirtualization:
		c.pools().CheckMetal(settings, "AWS", "m5.metal")
	case spec.OperatorEFS:
		c.checkEFS(settings)
	}
}

func (c cloud) checkEFS(settings *spec.Operator) {
	switch at := settings.At("fileSystemId"); {
	case settings.FileSystemID == "":
		c.Diags.Add(diag.MissingField, at, "efs needs fileSystemId; write the one that `aws efs describe-file-systems` lists")
	case !strings.HasPrefix(settings.FileSystemID, "fs-"):
		c.Diags.Add(diag.InvalidOperator, at, "%q is not a file system's id; write one such as fs-0123456789abcdef0", settings.FileSystemID)
	case c.Spec.IsService() && settings.RoleARN == "":
		c.Diags.Add(diag.ROSATools, settings, "on ROSA the EFS driver gets no credentials without an IAM role; add roleARN")
	}
}
