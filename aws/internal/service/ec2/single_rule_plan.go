package ec2

import (
	"context"
	"strings"

	"terraform-provider-elasticache/aws/internal/resource"
)

func trafficOfSingleRule(values resource.Values) traffic {
	protocol := singleProtocol.In(values)
	if protocol == "icmpv6" && !values.Has(singleFromPort, singleToPort) {
		return newTraffic(protocol, allPorts, allPorts)
	}
	return newTraffic(protocol, int64(singleFromPort.In(values)), int64(singleToPort.In(values)))
}

func expandSingleRule(values resource.Values) ruleSet {
	rules := ruleSet{}
	for kind, peer := range singlePeers {
		rules.add(trafficOfSingleRule(values), ruleDescription.In(values), peerKind(kind), peer.In(values))
	}
	return rules
}

func checkSinglePorts(values resource.Values) error {
	return checkPorts(singleProtocol.In(values), singleFromPort.In(values), singleToPort.In(values))
}

// keepSameSingleRule plans no change for other words for the same traffic.
func keepSameSingleRule(p *resource.Plan) {
	if p.Creating() {
		return
	}
	// Here a port of 0 is not the same as none.
	p.Set(singleFromPort.AsIn(p.Config), singleToPort.AsIn(p.Config))
	switch {
	case !p.Config.Known(singleTraffic...):
		p.MayKeep(singleFromPort, singleToPort)
	case trafficOfSingleRule(p.Config) == trafficOfSingleRule(p.Old) && checkSinglePorts(p.Config) == nil:
		p.Keep(singleTraffic...)
	}
}

func planSingleRule(_ context.Context, p *resource.Plan) error {
	peers := singlePeerArguments()
	given := peers.Where(func(s resource.Spec) bool { return p.Configured(s) })
	p.About(peers...).Refuse(len(given) != 1, "set exactly one of %s", strings.Join(peers.Names(), ", "))

	t := trafficOfSingleRule(p.Config)
	needsPorts := t.hasPorts() && t.protocol != "icmpv6"
	hasPorts := p.Configured(singleFromPort) && p.Configured(singleToPort)
	p.About(singleTraffic...).Refuse(needsPorts && !hasPorts, "ip_protocol %s needs from_port and to_port", t.protocol)
	err := checkSinglePorts(p.Config)
	p.About(singleTraffic...).Refuse(err != nil, "%v", err)

	stored := peers.Where(func(s resource.Spec) bool { return p.Old.Has(s) })
	for _, peer := range given.Where(func(s resource.Spec) bool { return !p.Old.Has(s) }) {
		if p.Configured(stored...) {
			p.Fix(peer) // it may turn out to be left out
		} else {
			p.Replace(peer, "is another kind of peer, which EC2 cannot change in place")
		}
	}
	return nil
}
