package ec2

import (
	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/resource"
)

// This file converts rules to and from the forms that EC2's calls have.

// permissions is the set as a request takes it: one permission for all the peers of the same traffic.
func (s ruleSet) permissions() []*ec2.IpPermission {
	var list []*ec2.IpPermission
	byTraffic := map[traffic]*ec2.IpPermission{}
	for _, r := range s.sorted() {
		p := byTraffic[r.traffic]
		if p == nil {
			p = &ec2.IpPermission{IpProtocol: &r.protocol}
			byTraffic[r.traffic] = p
			list = append(list, p)
		}
		if r.hasPorts() {
			p.FromPort, p.ToPort = &r.from, &r.to
		}
		switch description := resource.OrNil(s[r].description); r.kind {
		case ipv4Peer:
			p.IpRanges = append(p.IpRanges, &ec2.IpRange{CidrIp: &r.peer, Description: description})
		case ipv6Peer:
			p.Ipv6Ranges = append(p.Ipv6Ranges, &ec2.Ipv6Range{CidrIpv6: &r.peer, Description: description})
		case prefixListPeer:
			p.PrefixListIds = append(p.PrefixListIds, &ec2.PrefixListId{PrefixListId: &r.peer, Description: description})
		case groupPeer:
			p.UserIdGroupPairs = append(p.UserIdGroupPairs, &ec2.UserIdGroupPair{
				GroupId:     &r.peer,
				UserId:      resource.OrNil(s[r].account),
				Description: description,
			})
		}
	}
	return list
}

// rulesOfGroup returns a group's live rules in one direction.
func rulesOfGroup(group *ec2.SecurityGroup, dir direction) ruleSet {
	permissions := group.IpPermissions
	if dir == egress {
		permissions = group.IpPermissionsEgress
	}
	text, s := aws.StringValue, ruleSet{}
	for _, p := range permissions {
		t := newTraffic(text(p.IpProtocol), aws.Int64Value(p.FromPort), aws.Int64Value(p.ToPort))
		for _, peer := range p.IpRanges {
			s.add(t, text(peer.Description), ipv4Peer, text(peer.CidrIp))
		}
		for _, peer := range p.Ipv6Ranges {
			s.add(t, text(peer.Description), ipv6Peer, text(peer.CidrIpv6))
		}
		for _, peer := range p.PrefixListIds {
			s.add(t, text(peer.Description), prefixListPeer, text(peer.PrefixListId))
		}
		for _, peer := range p.UserIdGroupPairs {
			s.add(t, text(peer.Description), groupPeer, qualifiedGroup(peer.GroupId, peer.UserId, group.OwnerId))
		}
	}
	return s
}

// ruleOf returns the set of one that a numbered rule stands for.
func ruleOf(live *ec2.SecurityGroupRule) ruleSet {
	text, s := aws.StringValue, ruleSet{}
	t, description := trafficOf(live), text(live.Description)
	s.add(t, description, ipv4Peer, text(live.CidrIpv4))
	s.add(t, description, ipv6Peer, text(live.CidrIpv6))
	s.add(t, description, prefixListPeer, text(live.PrefixListId))
	if peer := live.ReferencedGroupInfo; peer != nil {
		s.add(t, description, groupPeer, qualifiedGroup(peer.GroupId, peer.UserId, live.GroupOwnerId))
	}
	return s
}

func qualifiedGroup(id, account, ownAccount *string) string {
	if aws.StringValue(account) == "" || *account == aws.StringValue(ownAccount) {
		return aws.StringValue(id)
	}
	return *account + "/" + aws.StringValue(id)
}

func trafficOf(live *ec2.SecurityGroupRule) traffic {
	return newTraffic(aws.StringValue(live.IpProtocol), aws.Int64Value(live.FromPort), aws.Int64Value(live.ToPort))
}

func directionOf(live *ec2.SecurityGroupRule) direction {
	if aws.BoolValue(live.IsEgress) {
		return egress
	}
	return ingress
}
