package ec2

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"terraform-provider-elasticache/aws/internal/resource"
)

const (
	allProtocols = "-1"
	allPorts     = -1
	lastPort     = 65535
	// lastByte is the highest protocol number, ICMP type and ICMP code.
	lastByte = 255
)

// traffic is a protocol and its ports, in the one spelling that EC2 returns.
type traffic struct {
	protocol string
	from, to int64
}

func newTraffic(protocol string, from, to int64) traffic {
	t := traffic{canonicalProtocol(protocol), from, to}
	if !t.hasPorts() {
		t.from, t.to = allPorts, allPorts
	}
	return t
}

var protocolNames = map[string]string{"all": allProtocols, "1": "icmp", "6": "tcp", "17": "udp", "58": "icmpv6"}

func canonicalProtocol(text string) string {
	text = resource.AnyCase(text)
	if number, err := strconv.Atoi(text); err == nil {
		text = strconv.Itoa(number)
	}
	return cmp.Or(protocolNames[text], text)
}

func (t traffic) isICMP() bool { return t.protocol == "icmp" || t.protocol == "icmpv6" }

// hasPorts is false for the protocols whose ports EC2 ignores.
func (t traffic) hasPorts() bool {
	return t.isICMP() || slices.Contains([]string{"tcp", "udp"}, t.protocol)
}

// shownPorts gives 0 for ports that EC2 ignores, as state has them.
func (t traffic) shownPorts() (from, to int) {
	if !t.hasPorts() {
		return 0, 0
	}
	return int(t.from), int(t.to)
}

func checkProtocol(text string) error {
	t := newTraffic(text, 0, 0)
	number, err := strconv.Atoi(t.protocol)
	isNumber := err == nil && number >= -1 && number <= lastByte
	if !t.hasPorts() && !isNumber {
		return fmt.Errorf("%q is not tcp, udp, icmp, icmpv6, all, -1 or a protocol number up to 255", text)
	}
	return nil
}

// checkPorts takes them as they are written.
func checkPorts(protocol string, from, to int) error {
	t := newTraffic(protocol, 0, 0)
	switch {
	case !t.hasPorts():
		if !meansEveryPort(from, to) {
			return fmt.Errorf("protocol %s opens every port, since EC2 ignores from_port %d and to_port %d for it. "+
				"Name tcp or udp to open only those, or set both to 0", t.protocol, from, to)
		}
	case t.isICMP():
		isInRange := min(from, to) >= allPorts && max(from, to) <= lastByte
		hasCodeWithoutType := from == allPorts && to != allPorts
		if !isInRange || hasCodeWithoutType {
			return fmt.Errorf("from_port %d and to_port %d are not an ICMP type and code: each is 0 to 255, or -1 for all", from, to)
		}
	case from < 0 || from > to || to > lastPort:
		return fmt.Errorf("from_port %d and to_port %d are not a range within 0 to 65535", from, to)
	}
	return nil
}

func meansEveryPort(from, to int) bool {
	namesNone := from <= 0 && to <= 0
	isFullRange := from <= 1 && to == lastPort
	return namesNone || isFullRange
}
