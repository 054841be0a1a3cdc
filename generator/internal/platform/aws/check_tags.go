package aws

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

func (c cloud) checkTags(tags *document.Node) {
	for _, tag := range tags.Children {
		c.checkTag(tag, tag.Key, tag.Text)
	}
}

// checkTag reports whether EC2 takes the tag.
func (c cloud) checkTag(at diag.Locator, key, value string) bool {
	if key == "" || len([]rune(key)) > 128 || len([]rune(value)) > 256 || strings.HasPrefix(strings.ToLower(key), "aws:") {
		c.Diags.Add(diag.InvalidValue, at,
			"EC2 would refuse this tag; keep its key to 128 characters that do not start with aws:, and its value to 256")
		return false
	}
	return true
}

const maxUserTags = 25

// checkUserTags applies the installer's rules, which are stricter than EC2's.
func (c configChecker) checkUserTags() {
	tags := c.own.UserTags
	if len(tags) > maxUserTags {
		c.Diags.Add(diag.InvalidAWSInstall, cmp.Or(c.patchedAt("userTags"), c.aws.At("tags")),
			"the installer takes %d tags, and these are %d; remove some, or move them to a pool's tags", maxUserTags, len(tags))
	}
	for _, key := range slices.Sorted(maps.Keys(tags)) {
		at := cmp.Or(c.patchedAt("userTags", key), c.aws.At("tags", key))
		switch what, advice := userTagProblem(key, tags[key]); {
		case !c.checkTag(at, key, tags[key]):
		case strings.EqualFold(key, "Name") || strings.HasPrefix(key, "kubernetes.io/cluster/"):
			c.Diags.Add(diag.InvalidValue, at, "the installer sets the tag %q itself, and refuses yours; remove it", key)
		case what == "":
		// Older installers look this closely only at tags that the cluster is to pass on to what it creates.
		case c.Spec.Release.AtLeast(4, 19) || c.own.PropagateUserTags:
			c.Diags.Add(diag.InvalidAWSInstall, at, "the installer refuses %s; %s", what, advice)
		case c.Spec.Release.AtLeast(4, 16):
			c.Diags.Add(diag.DependsOnRelease, at, "the installer refuses %s from 4.19, and may from 4.16; %s", what, advice)
		}
	}
}

func userTagProblem(key, value string) (what, advice string) {
	domain, _, hasDomain := strings.Cut(key, "/")
	for _, reserved := range []string{"kubernetes.io", "openshift.io"} {
		if hasDomain && strings.HasSuffix("."+domain, "."+reserved) {
			return "a tag whose key is under " + reserved, "rename it, or move it to a pool's tags"
		}
	}
	if i := strings.IndexFunc(key+value, isNotInUserTag); i >= 0 {
		return "a tag with the character " + strconv.QuoteRune([]rune((key + value)[i:])[0]),
			"use only ASCII letters, digits, spaces and " + userTagSigns
	}
	if value == "" {
		return "a tag without a value", "give it one"
	}
	return "", ""
}

// userTagSigns are more than the installer documents: its pattern has +-@, which is a range.
const userTagSigns = "_.:/=+-@,;<>?"

func isNotInUserTag(r rune) bool {
	isAlphanumeric := r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
	return !isAlphanumeric && !unicode.Is(unicode.Z, r) && !strings.ContainsRune(userTagSigns, r)
}
