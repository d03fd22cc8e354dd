package ec2

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/conn"
	"terraform-provider-elasticache/aws/internal/lifecycle"
)

const (
	associating = "associating"
	associated  = "associated"
	amazonPool  = "Amazon"
)

var errNoAssociation = errors.New("EC2 accepted the IPv6 block but did not name its association")

// ipv6Block is the association of an IPv6 block with a VPC or a subnet.
type ipv6Block struct {
	id, cidr, pool string
	state, message string
}

func blocksOfVPC(vpc *ec2.Vpc) (blocks []ipv6Block) {
	for _, a := range vpc.Ipv6CidrBlockAssociationSet {
		if a.Ipv6CidrBlockState != nil {
			blocks = append(blocks, ipv6Block{
				id:      aws.StringValue(a.AssociationId),
				cidr:    aws.StringValue(a.Ipv6CidrBlock),
				pool:    aws.StringValue(a.Ipv6Pool),
				state:   aws.StringValue(a.Ipv6CidrBlockState.State),
				message: aws.StringValue(a.Ipv6CidrBlockState.StatusMessage),
			})
		}
	}
	return blocks
}

func blocksOfSubnet(subnet *ec2.Subnet) (blocks []ipv6Block) {
	for _, a := range subnet.Ipv6CidrBlockAssociationSet {
		if a.Ipv6CidrBlockState != nil {
			blocks = append(blocks, ipv6Block{
				id:      aws.StringValue(a.AssociationId),
				cidr:    aws.StringValue(a.Ipv6CidrBlock),
				state:   aws.StringValue(a.Ipv6CidrBlockState.State),
				message: aws.StringValue(a.Ipv6CidrBlockState.StatusMessage),
			})
		}
	}
	return blocks
}

func (b ipv6Block) isHeld() bool { return b.state == associating || b.state == associated }

// blockRequest is how a call asks for an IPv4 or IPv6 block: by its address, or by its size.
type blockRequest struct {
	cidr   *string
	length *int64
	amazon bool
}

func (r blockRequest) fits(cidr string) bool {
	if r.length != nil {
		return strings.HasSuffix(cidr, fmt.Sprint("/", *r.length))
	}
	return r.cidr == nil || *r.cidr == canonicalCIDR(cidr)
}

// among returns the ids of the blocks that the request could have led to.
func (r blockRequest) among(blocks []ipv6Block) (ids []string) {
	for _, b := range blocks {
		if b.isHeld() && r.fits(b.cidr) && r.amazon == (b.pool == amazonPool) {
			ids = append(ids, b.id)
		}
	}
	return ids
}

// explains tells whether a new object's IPv6 blocks are those that its create asked for, if it did.
func (r blockRequest) explains(blocks []ipv6Block, asked bool) bool {
	if !asked {
		return len(blocks) == 0
	}
	return len(r.among(blocks)) > 0
}

// isAssociated is a poll for a block to be in place; the id "" names the first.
func isAssociated(blocks []ipv6Block, id string) (status string, done bool, err error) {
	i := slices.IndexFunc(blocks, func(b ipv6Block) bool { return id == "" || b.id == id })
	if i < 0 {
		return "not visible", false, nil
	}
	b := blocks[i]
	if !b.isHeld() {
		return "", false, fmt.Errorf("the IPv6 block could not be associated, and is %s: %s", b.state, b.message)
	}
	return b.state, b.state == associated, nil
}

// blockHolder changes the IPv6 block of a VPC or a subnet.
type blockHolder[T any] struct {
	d      *lifecycle.Data
	kind   *kind[T]
	blocks func(T) []ipv6Block
	// key is the attribute that holds the association's id.
	key string
	// onlyOne says that EC2 refuses a second block.
	onlyOne bool
}

// associate sends a request, and waits for the block.
func (h blockHolder[T]) associate(ctx context.Context, request blockRequest, send idFunc) error {
	id, err := creation{
		send:   send,
		unique: h.onlyOne,
		matching: func(ctx context.Context) ([]string, error) {
			holder, err := h.kind.Get(ctx, h.d.Client, h.d.Id())
			if err != nil {
				return nil, err
			}
			return request.among(h.blocks(holder)), nil
		},
	}.run(ctx, h.d.Client)
	if err != nil {
		return err
	}
	h.d.Commit("ipv6_ipam_pool_id", "ipv6_netmask_length")
	if err := h.d.Set(h.key, id); err != nil {
		return err
	}
	return waitUntil(ctx, h.d, h.kind, "the IPv6 block to be associated", func(holder T) (string, bool, error) {
		return isAssociated(h.blocks(holder), id)
	})
}

// release ends an association, and waits to see that. It is not known how EC2 refuses to end one
// twice, so after a lost reply only what it shows can tell.
func (h blockHolder[T]) release(ctx context.Context, id, notFound string, send func(context.Context) error) error {
	awaitEnd := func(ctx context.Context) error {
		return waitUntil(ctx, h.d, h.kind, "the IPv6 block to be released", func(holder T) (string, bool, error) {
			for _, b := range h.blocks(holder) {
				if b.id == id {
					return b.state, b.state == "disassociated", nil
				}
			}
			return "", true, nil
		})
	}
	watched, outcome := conn.Watch(ctx)
	err := send(watched)
	if err == nil || conn.IsCode(err, notFound) {
		return awaitEnd(ctx)
	}
	soon, cancel := context.WithTimeout(ctx, lostObjectSearch)
	defer cancel()
	if outcome.Uncertain() && awaitEnd(soon) == nil {
		return nil
	}
	return err
}
