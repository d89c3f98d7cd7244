// Package ports names, in the domain's words, the effects that the use cases need.
//
// The controller's ports each act on one dataset, for one pass. A write changes the very object that was observed. It
// returns a fault.Fault if the cluster refuses it, and fault.ErrStale if that object has changed meanwhile.
package ports
