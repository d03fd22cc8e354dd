package ec2

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/attr"
	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/lifecycle"
)

// subnetSettings is what ModifySubnetAttribute changes.
type subnetSettings struct {
	assignIPv6, dns64, aRecord, aaaaRecord, publicIP, customerIP bool
	customerPool, hostnameType                                   string
	localInterface                                               int64
}

func expandSubnetSettings(o attr.Object) subnetSettings {
	return subnetSettings{
		assignIPv6: o.Bool(assignIPv6Key), dns64: o.Bool(dns64Key), aRecord: o.Bool(aRecordKey), aaaaRecord: o.Bool(aaaaRecordKey),
		publicIP: o.Bool(publicIPKey), customerIP: o.Bool(customerIPKey), customerPool: o.String(customerPoolKey),
		hostnameType: o.Folded(hostnameTypeKey), localInterface: o.Int64(localInterfaceKey),
	}
}

func settingsOfSubnet(subnet *ec2.Subnet) subnetSettings {
	s := subnetSettings{
		assignIPv6:     aws.BoolValue(subnet.AssignIpv6AddressOnCreation),
		dns64:          aws.BoolValue(subnet.EnableDns64),
		publicIP:       aws.BoolValue(subnet.MapPublicIpOnLaunch),
		customerIP:     aws.BoolValue(subnet.MapCustomerOwnedIpOnLaunch),
		customerPool:   aws.StringValue(subnet.CustomerOwnedIpv4Pool),
		localInterface: aws.Int64Value(subnet.EnableLniAtDeviceIndex),
	}
	if names := subnet.PrivateDnsNameOptionsOnLaunch; names != nil {
		s.aRecord = aws.BoolValue(names.EnableResourceNameDnsARecord)
		s.aaaaRecord = aws.BoolValue(names.EnableResourceNameDnsAAAARecord)
		s.hostnameType = aws.StringValue(names.HostnameType)
	}
	return s
}

func updateSubnet(ctx context.Context, d *lifecycle.Data) error {
	current := expandSubnetSettings(d.Old)
	if movesSubnetIPv6(d.Change) {
		// EC2 keeps hold of a block while a setting depends on it.
		without := current
		if d.Old.Has(subnetAssociationKey) {
			without.assignIPv6, without.dns64, without.aaaaRecord = false, false, false
			d.Rewrite(assignIPv6Key, dns64Key, aaaaRecordKey)
		}
		if err := modifySubnet(ctx, d, current, without); err != nil {
			return err
		}
		if err := moveSubnetIPv6(ctx, d); err != nil {
			return err
		}
		current = without
	}
	return modifySubnet(ctx, d, current, expandSubnetSettings(d.New))
}

// modifySubnet makes one call for each setting that differs, as EC2 requires.
func modifySubnet(ctx context.Context, d *lifecycle.Data, from, to subnetSettings) error {
	type input = ec2.ModifySubnetAttributeInput
	local := input{EnableLniAtDeviceIndex: &to.localInterface}
	if to.localInterface == 0 {
		local = input{DisableLniAtDeviceIndex: flag(true)}
	}
	for _, step := range []struct {
		differs bool
		in      input
	}{
		{from.assignIPv6 != to.assignIPv6, input{AssignIpv6AddressOnCreation: flag(to.assignIPv6)}},
		{from.dns64 != to.dns64, input{EnableDns64: flag(to.dns64)}},
		{from.aaaaRecord != to.aaaaRecord, input{EnableResourceNameDnsAAAARecordOnLaunch: flag(to.aaaaRecord)}},
		{from.aRecord != to.aRecord, input{EnableResourceNameDnsARecordOnLaunch: flag(to.aRecord)}},
		{from.hostnameType != to.hostnameType && to.hostnameType != "", input{PrivateDnsHostnameTypeOnLaunch: &to.hostnameType}},
		{from.publicIP != to.publicIP, input{MapPublicIpOnLaunch: flag(to.publicIP)}},
		{from.customerIP != to.customerIP || from.customerPool != to.customerPool,
			input{MapCustomerOwnedIpOnLaunch: flag(to.customerIP), CustomerOwnedIpv4Pool: attr.OrNil(to.customerPool)}},
		{from.localInterface != to.localInterface, local},
	} {
		if !step.differs {
			continue
		}
		step.in.SubnetId = aws.String(d.Id())
		err := onceVisible(ctx, func(ctx context.Context) error {
			_, err := conn.EC2(d.Client).ModifySubnetAttributeWithContext(ctx, &step.in)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func moveSubnetIPv6(ctx context.Context, d *lifecycle.Data) error {
	api := conn.EC2(d.Client)
	holder := blockHolder[*ec2.Subnet]{
		d:       d,
		kind:    subnets,
		blocks:  blocksOfSubnet,
		key:     subnetAssociationKey,
		onlyOne: true,
	}
	if old := d.Old.String(subnetAssociationKey); old != "" {
		err := holder.release(ctx, old, "InvalidSubnetCidrBlockAssociationID.NotFound", func(ctx context.Context) error {
			_, err := api.DisassociateSubnetCidrBlockWithContext(ctx, &ec2.DisassociateSubnetCidrBlockInput{AssociationId: &old})
			return err
		})
		if err != nil {
			return err
		}
	}
	in := &ec2.AssociateSubnetCidrBlockInput{
		SubnetId:          aws.String(d.Id()),
		Ipv6CidrBlock:     attr.OrNil(canonicalCIDR(d.New.String("ipv6_cidr_block"))),
		Ipv6IpamPoolId:    attr.OrNil(d.New.String("ipv6_ipam_pool_id")),
		Ipv6NetmaskLength: attr.OrNil(d.New.Int64("ipv6_netmask_length")),
	}
	request := blockRequest{cidr: in.Ipv6CidrBlock, length: in.Ipv6NetmaskLength}
	return holder.associate(ctx, request, func(ctx context.Context) (string, error) {
		out, err := api.AssociateSubnetCidrBlockWithContext(ctx, in)
		if err != nil || out.Ipv6CidrBlockAssociation == nil {
			return "", cmp.Or(err, errNoAssociation)
		}
		return aws.StringValue(out.Ipv6CidrBlockAssociation.AssociationId), nil
	})
}
