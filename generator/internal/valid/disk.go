package valid

import "virtwave.dev/virtwave/generator/internal/lazy"

var diskSerial = lazy.Regexp(`^[A-Za-z0-9_.+-]+$`)

// IsDiskSerial reports whether KubeVirt accepts the text as a disk's serial number.
func IsDiskSerial(text string) bool { return len(text) <= 256 && diskSerial().MatchString(text) }
