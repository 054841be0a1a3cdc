package platform

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// ManualCredentials is the credentialsMode in which the installer gives the cluster none.
const ManualCredentials = "Manual"

// PassthroughCredentials is the one in which the cluster gets the installer's own.
const PassthroughCredentials = "Passthrough"

// ccoctlDir gets the key that signs the cluster's tokens, so it is in the folder that is private and ignored by git.
const ccoctlDir = WorkDir + "/ccoctl"

// RequestsFlag gives ccoctl the list of identities that the release needs.
const RequestsFlag = "--credentials-requests-dir=" + requests

const requests = ccoctlDir + "/requests"

// Identities says how ccoctl makes what a cluster with ManualCredentials signs in to its cloud with.
type Identities struct {
	// Cloud is ccoctl's word for the platform, and What the platform's for the identities, such as "IAM roles".
	Cloud, What string
	// Which are the flags that both create-all and delete take, beside --name. Create and Delete are those of one alone.
	Which, Create, Delete string
	// HasPlainName is set if the name may have only letters and digits.
	HasPlainName bool
	// Advice follows the step's first sentences, and Afterwards ends the step, unless it is "".
	Advice, Afterwards string
}

// Provision writes the steps from the copy of install-config to the login, for a cloud.
func (g *Guide) Provision(identities Identities) {
	g.CopyInputs("install-config.yaml")
	if g.Config.At("credentialsMode").Text() == ManualCredentials {
		g.createIdentities(identities)
		g.CreateCluster("cp "+ccoctlDir+"/manifests/* "+WorkDir+"/manifests/", "cp -R "+ccoctlDir+"/tls "+WorkDir+"/")
	} else {
		g.CreateCluster()
	}
	g.LogIn()
}

func (g *Guide) createIdentities(i Identities) {
	wanted := "--included --install-config=install-config.yaml"
	if !g.Release.AtLeast(4, 14) {
		wanted = "--cloud=" + i.Cloud
	}
	which := "--name=" + g.identitiesName(i.HasPlainName) + " " + i.Which
	g.Step("Create the cluster's " + i.What)
	g.Say("With `credentialsMode: Manual` the cluster gets no credentials from the installer, and would never come up without these %s. "+
		"Put the `ccoctl` of the same release on your PATH. %s", i.What, i.Advice)
	g.Run(`RELEASE=$(openshift-install version | awk '/^release image/ {print $3}')`,
		"mkdir -p "+requests,
		`oc adm release extract --from="$RELEASE" --credentials-requests `+wanted+" --to="+requests,
		"ccoctl "+i.Cloud+" create-all "+strings.TrimSpace(which+" "+i.Create)+" "+RequestsFlag+" --output-dir="+ccoctlDir)
	g.Say("The %s outlive the cluster. Before a new attempt, and after destroying it, remove them with `ccoctl %s delete %s`.",
		i.What, i.Cloud, strings.TrimSpace(which+" "+i.Delete))
	if i.Afterwards != "" {
		g.Say("%s", i.Afterwards)
	}
}

// identitiesName also names a bucket, so it must differ from every other customer's. Clouds cut such names short, so it is brief.
func (g *Guide) identitiesName(isPlain bool) string {
	name, digest := strings.ReplaceAll(g.Cluster.Metadata.Name, ".", "-"), sha256.Sum256([]byte(g.Cluster.Domain()))
	if isPlain {
		return fmt.Sprintf("%.16s%x", strings.ReplaceAll(name, "-", ""), digest[:4])
	}
	return fmt.Sprintf("%.21s-%x", name, digest[:4])
}
