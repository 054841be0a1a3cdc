package valid

import "regexp"

var diskSerial = regexp.MustCompile(`^[A-Za-z0-9_.+-]{1,256}$`)

// IsDiskSerial reports whether KubeVirt accepts the text as a disk's serial number.
func IsDiskSerial(text string) bool { return diskSerial.MatchString(text) }
