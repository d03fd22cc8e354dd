package ec2

import (
	"path"

	"terraform-provider-elasticache/aws/internal/resource"
)

var ofSingleRule = resource.Arguments{holderGroup, ruleDescription, resource.ReadOnlyTagsAll}

func inSingleRule[A resource.Argument](argument A) A {
	return resource.Declare(argument, &ofSingleRule)
}

const replacedForOtherKind = "another kind of peer takes a replacement"

var (
	singleProtocol = inSingleRule(&resource.String{
		Name:     "ip_protocol",
		Doc:      ruleProtocol.Doc,
		Use:      resource.Required,
		Check:    checkProtocol,
		Standard: canonicalProtocol,
		Changes:  resource.Now,
	})
	singleFromPort = inSingleRule(&resource.Int{
		Name:    fromPort.Name,
		Doc:     "The first port, or the ICMP type. Leave it out for all traffic.",
		Changes: resource.Now,
	})
	singleToPort = inSingleRule(&resource.Int{
		Name:    toPort.Name,
		Doc:     "The last port, or the ICMP code. Leave it out for all traffic.",
		Changes: resource.Now,
	})
	singleTraffic = resource.Arguments{singleProtocol, singleFromPort, singleToPort}

	// singlePeers is indexed by peerKind.
	singlePeers = []*resource.String{
		ipv4Peer: inSingleRule(&resource.String{
			Name:     "cidr_ipv4",
			Doc:      "The IPv4 block at the other end.",
			Check:    anyIPv4.check,
			Standard: canonicalCIDR,
			Changes:  resource.Now,
			Except:   replacedForOtherKind,
		}),
		ipv6Peer: inSingleRule(&resource.String{
			Name:     "cidr_ipv6",
			Doc:      "The IPv6 block at the other end.",
			Check:    anyIPv6.check,
			Standard: canonicalCIDR,
			Changes:  resource.Now,
			Except:   replacedForOtherKind,
		}),
		prefixListPeer: inSingleRule(&resource.String{
			Name:     "prefix_list_id",
			Doc:      "The prefix list at the other end.",
			Check:    resource.NotBlank,
			Standard: resource.AnyCase,
			Changes:  resource.Now,
			Except:   replacedForOtherKind,
		}),
		groupPeer: inSingleRule(&resource.String{
			Name:     "referenced_security_group_id",
			Doc:      sourceGroup.Doc,
			Check:    checkGroupPeer,
			Standard: resource.AnyCase,
			SameText: isSameGroup,
			Changes:  resource.Now,
			Except:   replacedForOtherKind,
		}),
	}

	singleARN    = inSingleRule(resource.ARN("The rule's ARN."))
	singleRuleID = inSingleRule(readOnly(bundleRuleID.Name, "The same as `id`."))
)

func singlePeerArguments() (peers resource.Arguments) {
	for _, peer := range singlePeers {
		peers = append(peers, peer)
	}
	return peers
}

// isSameGroup goes by the id alone, which is unique across accounts.
func isSameGroup(a, b string) bool {
	return path.Base(resource.AnyCase(a)) == path.Base(resource.AnyCase(b))
}
