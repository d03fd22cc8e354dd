package ec2_test

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const (
	vpc    = "aws_vpc.test"
	subnet = "aws_subnet.test"
)

func resourceBlock(address, body string) string {
	typeName, name, _ := strings.Cut(address, ".")
	return fmt.Sprintf("resource %q %q {\n%s\n}\n", typeName, name, strings.ReplaceAll(body, "; ", "\n"))
}

func outside(tf *acctest.Terraform) *ec2.EC2 { return outsideIn(tf, acctest.Region) }

func outsideIn(tf *acctest.Terraform, region string) *ec2.EC2 { return ec2.New(tf.Session(region)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type transportFunc func(*http.Request) (*http.Response, error)

func (f transportFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// afterEachCall runs a function once the simulator has acted on a call. Its error replaces the reply.
func afterEachCall(tf *acctest.Terraform, after func(action string) error) {
	inner := tf.Transport
	tf.Transport = transportFunc(func(r *http.Request) (*http.Response, error) {
		body := string(must(io.ReadAll(r.Body)))
		r.Body = io.NopCloser(strings.NewReader(body))
		reply, err := inner.RoundTrip(r)
		form, _ := url.ParseQuery(body)
		if lost := after(form.Get("Action")); lost != nil {
			return nil, lost
		}
		return reply, err
	})
}

func loseFirstReply(tf *acctest.Terraform, action string) {
	lost := false
	afterEachCall(tf, func(called string) error {
		if called != action || lost {
			return nil
		}
		lost = true
		return io.ErrUnexpectedEOF
	})
}

func TestVPC(t *testing.T) {
	config := func(more string) string { return resourceBlock(vpc, `cidr_block = "10.0.0.0/16"; `+more) }
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(config(`instance_tenancy = "Dedicated"; enable_dns_support = false; tags = { a = "1", b = "" }`))
		tf.State(vpc).Want("enable_dns_hostnames", false).Want("default_route_table_id", tf.State(vpc).String("main_route_table_id"))

		tf.Apply(config(`enable_dns_hostnames = true; enable_network_address_usage_metrics = true; tags = { a = "2" }`)).
			WantWrites("ModifyVpcAttribute", "ModifyVpcAttribute", "ModifyVpcAttribute", "ModifyVpcTenancy", "DeleteTags", "CreateTags").
			Planned(vpc).Want("default_security_group_id", acctest.Known)

		tf.Apply(config(`assign_generated_ipv6_cidr_block = true`)).Planned(vpc).Want("ipv6_cidr_block", acctest.Unknown)
		if block := tf.State(vpc).String("ipv6_cidr_block"); !strings.HasSuffix(block, "/56") {
			t.Errorf("ipv6_cidr_block is %q", block)
		}
		tf.Apply(config(``)).WantWrites("DisassociateVpcCidrBlock")
		tf.State(vpc).Want("ipv6_association_id", "")

		tf.Plan(resourceBlock(vpc, `cidr_block = " 10.0.0.0/16"`)).WantEmpty()
		tf.Plan(config(`instance_tenancy = "dedicated"`), acctest.Replaces(vpc))
		tf.Apply(resourceBlock(vpc, `cidr_block = "10.1.0.0/16"`), acctest.Replaces(vpc))
		tf.Destroy()
	})
}

func TestBlocksFromPools(t *testing.T) {
	config := func(ipv6Bits int) string {
		return resourceBlock(vpc, fmt.Sprintf(`ipv4_ipam_pool_id = "ipam-pool-00000004"; ipv4_netmask_length = 20
			ipv6_ipam_pool_id = "ipam-pool-00000006"; ipv6_netmask_length = %d`, ipv6Bits))
	}
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(config(56))
		tf.Apply(config(52)).WantWrites("DisassociateVpcCidrBlock", "AssociateVpcCidrBlock")
		v4, v6 := tf.State(vpc).String("cidr_block"), tf.State(vpc).String("ipv6_cidr_block")
		if !strings.HasSuffix(v4, "/20") || !strings.HasSuffix(v6, "/52") {
			t.Errorf("the blocks are %s and %s", v4, v6)
		}

		id := tf.State(vpc).String("id")
		tf.Forget(vpc)
		tf.Import(config(52), vpc, id)
		tf.Apply(config(52), acctest.Warns("only at creation")).WantWrites()

		tf.Apply(config(52) + resourceBlock(subnet, `vpc_id = aws_vpc.test.id; ipv4_ipam_pool_id = "ipam-pool-00000004"; ipv4_netmask_length = 24
			ipv6_ipam_pool_id = "ipam-pool-00000006"; ipv6_netmask_length = 64`))
		tf.Destroy()
	})
}

func TestStaleReadAfterMovingABlockFromAPool(t *testing.T) {
	config := func(ipv6Bits int) string {
		return resourceBlock(vpc, fmt.Sprintf(`cidr_block = "10.0.0.0/16"; ipv6_ipam_pool_id = "ipam-pool-6"; ipv6_netmask_length = %d`, ipv6Bits))
	}
	for nth := 1; nth <= 8; nth++ {
		acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(config(56))
			afterEachCall(tf, func(action string) error {
				if action == "AssociateVpcCidrBlock" {
					tf.Sim.Inject(simulator.Fault{Kind: simulator.Stale, Action: "DescribeVpcs", Nth: nth})
				}
				return nil
			})
			tf.Apply(config(52), acctest.BeforeChecks(tf.Sim.ClearFaults))
			if block := tf.State(vpc).String("ipv6_cidr_block"); !strings.HasSuffix(block, "/52") {
				t.Errorf("with read %d stale, ipv6_cidr_block is %q", nth, block)
			}
		})
	}
}

func TestSubnet(t *testing.T) {
	config := func(body string) string {
		return resourceBlock(vpc, `cidr_block = "10.0.0.0/16"; assign_generated_ipv6_cidr_block = true`) +
			resourceBlock(subnet, `vpc_id = aws_vpc.test.id; `+body)
	}
	const ipv4 = `cidr_block = "10.0.1.0/24"; `
	ipv6 := func(n int) string {
		return fmt.Sprintf(`ipv6_cidr_block = "2001:db8:0:10%d::/64"; assign_ipv6_address_on_creation = true
			enable_resource_name_dns_aaaa_record_on_launch = true; `, n)
	}
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(config(ipv4 + `availability_zone = "us-east-1b"; map_public_ip_on_launch = true; tags = { a = "1" }`))
		tf.Plan(config(ipv4 + `map_public_ip_on_launch = true; tags = { a = "1" }; availability_zone_id = "` +
			tf.State(subnet).String("availability_zone_id") + `"`)).WantEmpty()

		tf.Apply(config(ipv4 + ipv6(1) + `enable_dns64 = true; private_dns_hostname_type_on_launch = "resource-name"
			enable_resource_name_dns_a_record_on_launch = true`))
		tf.Apply(config(ipv4+ipv6(2))).WantAction(subnet, acctest.Update).Planned(subnet).Want("ipv6_cidr_block_association_id", acctest.Unknown)

		tf.Apply(config(ipv6(2)+`ipv6_native = true`), acctest.Replaces(subnet))
		tf.State(subnet).Want("private_dns_hostname_type_on_launch", "resource-name")
		tf.Plan(config(ipv6(3)+`ipv6_native = true`), acctest.Replaces(subnet))

		tf.Apply(config(ipv4+`availability_zone = "us-east-1a"; outpost_arn = "arn:aws:outposts:us-east-1:123456789012:outpost/op-1"
			map_customer_owned_ip_on_launch = true; customer_owned_ipv4_pool = "ipv4pool-coip-1"; enable_lni_at_device_index = 1`), acctest.Replaces(subnet))
		tf.Apply(config(ipv4 + `outpost_arn = "arn:aws:outposts:us-east-1:123456789012:outpost/op-1"`))
		tf.Destroy()
	})
}

func TestRefusedAtPlanTime(t *testing.T) {
	const inGroup = `security_group_id = "sg-00000000"; `
	const bundleStart = inGroup + `type = "ingress"; protocol = "tcp"; `
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		for _, tc := range [][3]string{
			{vpc, ``, "cidr_block or ipv4_ipam_pool_id"},
			{vpc, `cidr_block = "10.0.0.1/16"`, "the network is 10.0.0.0/16"},
			{vpc, `cidr_block = "10.0.0.0/8"`, "from /16 to /28"},
			{vpc, `cidr_block = "10.0.0.0/16"; ipv6_cidr_block = "2001:db8::/56"`, "needs ipv6_ipam_pool_id"},
			{vpc, `cidr_block = "10.0.0.0/16"; ipv4_netmask_length = 20`, "needs ipv4_ipam_pool_id"},
			{vpc, `cidr_block = "10.0.0.0/16"; enable_dns_support = false; enable_dns_hostnames = true`, "needs enable_dns_support"},
			{subnet, `vpc_id = "vpc-1"`, "set cidr_block"},
			{subnet, `vpc_id = "vpc-1"; cidr_block = "10.0.0.0/24"; assign_ipv6_address_on_creation = true`, "needs ipv6_cidr_block"},
			{subnet, `vpc_id = "vpc-1"; cidr_block = "10.0.0.0/24"; availability_zone = "a"; availability_zone_id = "b"`, "not both"},
			{group, `name = "a"; name_prefix = "b"`, "only one of them"},
			{group, `name = "sg-1"`, "starts with sg-"},
			{group, `description = "Bob's"`, "description"},
			{group, ruleBlock("ingress", "-1", 6379, `self = true`), "opens every port"},
			{group, ruleBlock("ingress", "tcpp", 1, `self = true`), "protocol"},
			{bundle, bundleStart + `from_port = 1; to_port = 1`, "no peer"},
			{bundle, bundleStart + `from_port = 2; to_port = 1; self = true`, "not a range"},
			{inbound, inGroup + `ip_protocol = "tcp"; cidr_ipv4 = "10.0.0.0/8"`, "needs from_port and to_port"},
			{inbound, inGroup + `ip_protocol = "-1"; cidr_ipv4 = "10.0.0.0/8"; cidr_ipv6 = "::/0"`, "exactly one"},
			{inbound, inGroup + `ip_protocol = "-1"; cidr_ipv4 = "::/0"`, "not an IPv4"},
		} {
			tf.Plan(resourceBlock(tc[0], tc[1]), acctest.Fails(tc[2]))
		}
	})
}

// A pool or a second CreateVpc would make another object, so these calls are never repeated.
func TestLostReplyNeitherLosesAnObjectNorMakesTwo(t *testing.T) {
	const fromPool = `vpc_id = "vpc-00000000"; ipv4_ipam_pool_id = "ipam-pool-00000004"; ipv4_netmask_length = 24`
	for action, config := range map[string]string{
		"CreateVpc":    resourceBlock(vpc, `cidr_block = "10.0.0.0/16"`),
		"CreateSubnet": resourceBlock(subnet, fromPool),
	} {
		t.Run(action, func(t *testing.T) {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				older := acctest.New(t, tf.Sim)
				older.Apply(config)
				loseFirstReply(tf, action)
				tf.Apply(config).WantWrites(action)
				tf.Destroy()
				older.Plan(config).WantEmpty()
			})
		})
	}
}

func TestLostRequestNeverTakesOverATwin(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Sim.Inject(simulator.Fault{Kind: simulator.Drop, Action: "CreateVpc"})
		twins := resourceBlock(vpc, `count = 2; cidr_block = "10.0.0.0/16"`)
		tf.Apply(twins, acctest.Fails("may have made it")).WantWrites("CreateVpc", "CreateVpc")
		if held := tf.Addresses(); len(held) != 1 {
			t.Errorf("state holds %v, and there is one VPC", held)
		}
	})
}

func TestObjectThatDiffersIsNotOursAfterALostRequest(t *testing.T) {
	const (
		inVPC   = `vpc_id = "vpc-00000000"; cidr_block = "172.31.200.0/24"; `
		inGroup = `security_group_id = "sg-00000000"; from_port = 1; to_port = 1; `
		peers   = inGroup + `type = "ingress"; protocol = "tcp"; cidr_blocks = ["10.0.0.0/8"]; `
		peer    = inGroup + `ip_protocol = "tcp"; cidr_ipv4 = "10.0.0.0/8"; `
	)
	for _, tc := range []struct{ action, address, ours, theirs string }{
		{"CreateVpc", vpc, `cidr_block = "10.0.0.0/16"; tags = { a = "1" }`, `cidr_block = "10.0.0.0/16"`},
		{"CreateSubnet", subnet, inVPC + `availability_zone = "us-east-1a"`, inVPC + `availability_zone = "us-east-1b"`},
		{"CreateSecurityGroup", group, `name = "cache"`, `name = "cache"; description = "Theirs"`},
		{"AuthorizeSecurityGroupIngress", bundle, peers, peers + `description = "Theirs"`},
		{"AuthorizeSecurityGroupIngress", inbound, peer, peer + `description = "Theirs"`},
	} {
		t.Run(tc.address, func(t *testing.T) {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				tf.Sim.SetHook(func(call simulator.Call, proceed func() simulator.Call) {
					if call.Action != tc.action {
						proceed()
						return
					}
					tf.Sim.SetHook(nil)
					acctest.New(t, tf.Sim).Apply(resourceBlock(tc.address, tc.theirs))
				})
				tf.Apply(resourceBlock(tc.address, tc.ours), acctest.Fails("may have made it"))
				if tf.Has(tc.address) {
					t.Error("state holds the other object")
				}
			})
		})
	}
}

func TestLostReplyNeverTakesOverAnotherGroup(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		acctest.New(t, tf.Sim).Apply(resourceBlock(group, `name = "cache"`))
		loseFirstReply(tf, "CreateSecurityGroup")
		tf.Apply(resourceBlock(group, `name = "cache"`), acctest.Fails("InvalidGroup.Duplicate"))
		if tf.Has(group) {
			t.Error("state holds the other group")
		}
	})
}

func TestDataSources(t *testing.T) {
	network := resourceBlock(vpc, `cidr_block = "10.0.0.0/16"; tags = { Name = "caches", Team = "data" }`) +
		resourceBlock(subnet, `vpc_id = aws_vpc.test.id; cidr_block = "10.0.1.0/24"; tags = { Tier = "private" }`)
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(network)
		tf.Apply(network + `
			data "aws_vpc" "tagged" { tags = { Name = "cach*" } }
			data "aws_vpc" "default" { default = true }
			data "aws_subnet" "one" { cidr_block = "10.0.1.0/24" }
			data "aws_subnets" "private" { tags = { Tier = "private" } }
			data "aws_subnets" "none" { tags = { Tier = "public" } }
			data "aws_availability_zones" "some" {
				state         = "available"
				exclude_names = ["us-east-1b"]
				filter {
					name   = "zone-name"
					values = ["us-east-1c", "us-east-1b", "us-east-1a"]
				}
			}`)
		tf.State("data.aws_vpc.tagged").Want("id", tf.State(vpc).String("id")).Want("tags.Team", "data").
			Want("enable_dns_support", true).Want("cidr_block_associations.0.cidr_block", "10.0.0.0/16")
		tf.State("data.aws_vpc.default").Want("id", "vpc-00000000").Want("state", nil).Want("filter", nil)
		tf.State("data.aws_subnet.one").Want("arn", tf.State(subnet).String("arn")).Want("available_ip_address_count", 251)
		tf.State("data.aws_subnets.private").Want("ids", []string{tf.State(subnet).String("id")})
		tf.State("data.aws_subnets.none").Want("ids", []string{})
		tf.State("data.aws_availability_zones.some").Want("names", []string{"us-east-1a", "us-east-1c"}).Want("group_names", []string{"us-east-1"})

		tf.Plan(network+`data "aws_vpc" "any" {}`, acctest.Fails("2 VPCs match"))
		tf.Plan(network+`data "aws_subnet" "no" { id = "subnet-ffffffff" }`, acctest.Fails("no subnet in us-east-1"))
	})
}

func TestReleasingAVPCsBlockLeavesThoseOfOthers(t *testing.T) {
	const ipv4, fromAmazon = `cidr_block = "10.0.0.0/16"; `, "assign_generated_ipv6_cidr_block"
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(resourceBlock(vpc, ipv4+fromAmazon+" = true"))
		tf.SettleOutside(outside(tf).AssociateVpcCidrBlock(&ec2.AssociateVpcCidrBlockInput{
			VpcId:                       new(tf.State(vpc).String("id")),
			AmazonProvidedIpv6CidrBlock: new(true),
		}))
		tf.Apply(resourceBlock(vpc, ipv4), acctest.ImportDiffers(vpc, fromAmazon)).WantWrites("DisassociateVpcCidrBlock")
		tf.State(vpc).Want("ipv6_cidr_block", "")
	})
}
