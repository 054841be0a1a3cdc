package spec

import (
	"strconv"

	"virtwave.dev/virtwave/generator/internal/lazy"
)

// Version is the part of an OpenShift release that decides what it can do.
type Version struct{ Major, Minor int }

var releaseForm = lazy.Regexp(`^v?([4-9]|[1-9]\d)\.(\d{1,3})(\.\d+([-+][\w.+-]+)?)?$`)

// ParseVersion reads 4.17, 4.17.3 or a release such as 4.19.0-okd-scos.1. For anything else it returns zero.
func ParseVersion(text string) Version {
	match := releaseForm().FindStringSubmatch(text)
	if match == nil {
		return Version{}
	}
	major, _ := strconv.Atoi(match[1])
	minor, _ := strconv.Atoi(match[2])
	return Version{major, minor}
}

// AtLeast reports whether the version is major.minor or later.
func (v Version) AtLeast(major, minor int) bool {
	return v.Major > major || v.Major == major && v.Minor >= minor
}

// IsBefore reports whether the version is known, and earlier than major.minor.
func (v Version) IsBefore(major, minor int) bool { return v != Version{} && !v.AtLeast(major, minor) }

func (v Version) String() string { return strconv.Itoa(v.Major) + "." + strconv.Itoa(v.Minor) }
