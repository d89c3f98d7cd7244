package engine

import (
	"slices"
	"strconv"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// ReasonPortClash means that two processes of a runtime are to listen on one port.
const ReasonPortClash fault.Reason = "PortClash"

// Port is a TCP port that a container listens on.
type Port struct {
	Name   string
	Number int
}

// HostPorts returns the first of count ports in a row, from first to before last. They follow from the Dataset's UID,
// so they need no record. Should two datasets get the same, the scheduler keeps their pods apart.
func HostPorts(uid string, first, last, count int) int {
	hash, _ := strconv.ParseUint(dataset.Digest([]byte(uid)), 16, 64) // it is hexadecimal
	return first + int(hash%uint64((last-first)/count))*count
}

// CheckPorts takes the ports that share a network, each named after its field in the runtime.
func CheckPorts(ports ...Port) *fault.Fault {
	for i, port := range ports {
		if port.Number < 1 || port.Number > 65535 {
			return fault.Invalid(dataset.ReasonInvalidRuntime, "%s is %d", port.Name, port.Number).
				Advise("set it to between 1 and 65535")
		}
		if j := slices.IndexFunc(ports[:i], func(p Port) bool { return p.Number == port.Number }); j >= 0 {
			return fault.Invalid(ReasonPortClash, "%s and %s are both %d", ports[j].Name, port.Name, port.Number).
				Advise("change one")
		}
	}
	return nil
}
