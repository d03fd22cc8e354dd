package ec2

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/service/ec2"

	"terraform-provider-elasticache/aws/internal/converge"
	"terraform-provider-elasticache/aws/internal/resource"
)

// This file plans and moves the IPv6 block of a VPC or a subnet.

const ipv6Moves resource.Effect = "the IPv6 block is added, removed or swapped for another"

const (
	associating    = ec2.VpcCidrBlockStateCodeAssociating
	associated     = ec2.VpcCidrBlockStateCodeAssociated
	disassociating = ec2.VpcCidrBlockStateCodeDisassociating
	amazonPool     = "Amazon"
)

var errNoAssociation = errors.New("EC2 accepted the IPv6 block but did not name its association")

// movesByAddress reports whether the block is set to another one.
func (s blockSource) movesByAddress(p *resource.Plan) bool {
	return p.Configured(s.cidr) && p.Changes(s.cidr)
}

// movesByPool reports whether a new block is to come from a pool. EC2 does not say which pool a block
// came from, so naming the pool of a block that is there, as after an import, changes only state.
func (s blockSource) movesByPool(p *resource.Plan) bool {
	if !p.New.Has(s.pool) {
		return false
	}
	onlyNamesPool := p.Old.Has(s.cidr) && !p.Old.Has(s.pool)
	isOtherPool := p.Changes(s.pool) && !onlyNamesPool
	isOtherSize := p.Changes(s.length) && p.Old.NonZero(s.length) && p.New.NonZero(s.length)
	return isOtherPool || isOtherSize
}

// keepStoredLength drops the difference in a length that hashicorp/aws stored unasked.
func (s blockSource) keepStoredLength(p *resource.Plan) {
	switch {
	case p.Creating() || p.Configured(s.length):
	case p.Unknown(s.pool, s.cidr):
		p.MayKeep(s.length)
	case !p.Changes(s.pool) && !s.movesByAddress(p):
		p.Keep(s.length)
	}
}

// ipv6Block is the association of an IPv6 block with a VPC or a subnet.
type ipv6Block struct {
	id, cidr       string
	state, message string
	// Only a VPC's block has these.
	pool, borderGroup string
}

func (b ipv6Block) isHeld() bool { return b.state == associating || b.state == associated }

type ipv6Blocks []ipv6Block

func blocksOfVPC(vpc *ec2.Vpc) (blocks ipv6Blocks) {
	for _, a := range vpc.Ipv6CidrBlockAssociationSet {
		if a.Ipv6CidrBlockState != nil {
			blocks = append(blocks, ipv6Block{
				id:          aws.StringValue(a.AssociationId),
				cidr:        aws.StringValue(a.Ipv6CidrBlock),
				state:       aws.StringValue(a.Ipv6CidrBlockState.State),
				message:     aws.StringValue(a.Ipv6CidrBlockState.StatusMessage),
				pool:        aws.StringValue(a.Ipv6Pool),
				borderGroup: aws.StringValue(a.NetworkBorderGroup),
			})
		}
	}
	return blocks
}

func blocksOfSubnet(subnet *ec2.Subnet) (blocks ipv6Blocks) {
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

// first returns the first block that passes a test, or the zero value.
func (blocks ipv6Blocks) first(passes func(ipv6Block) bool) ipv6Block {
	if i := slices.IndexFunc(blocks, passes); i >= 0 {
		return blocks[i]
	}
	return ipv6Block{}
}

func (blocks ipv6Blocks) byID(id string) ipv6Block {
	return blocks.first(func(b ipv6Block) bool { return b.id == id })
}

// othersBlocks holds the ids of the blocks that a VPC had beside the one that it released. Something else
// manages them, so none may take its place in state, and be released in turn.
var othersBlocks = resource.Note[[]string]{Name: "others' IPv6 blocks"}

func (blocks ipv6Blocks) heldIDs() (ids []string) {
	for _, b := range blocks {
		if b.isHeld() {
			ids = append(ids, b.id)
		}
	}
	return ids
}

func (blocks ipv6Blocks) without(ids []string) ipv6Blocks {
	return slices.DeleteFunc(slices.Clone(blocks), func(b ipv6Block) bool { return slices.Contains(ids, b.id) })
}

// own picks, of the blocks that are in place, the one that state names, or else the first.
func (blocks ipv6Blocks) own(id string) ipv6Block {
	if named := blocks.byID(id); named.state == associated {
		return named
	}
	return blocks.first(func(b ipv6Block) bool { return b.state == associated })
}

// answering returns the ids of the blocks that a request could have led to.
func (blocks ipv6Blocks) answering(r blockRequest) (ids []string) {
	for _, b := range blocks {
		isAmazons := b.pool == amazonPool
		if b.isHeld() && r.fits(&b.cidr) && r.amazon == isAmazons {
			ids = append(ids, b.id)
		}
	}
	return ids
}

// areAsAsked tells whether a new object's blocks are those that its create asked for, if it did.
func (blocks ipv6Blocks) areAsAsked(r blockRequest) bool {
	if !r.isMade() {
		return len(blocks) == 0
	}
	return len(blocks.answering(r)) > 0
}

// blockHolder is a VPC or a subnet, as far as its IPv6 block goes.
type blockHolder[T any] struct {
	kind   kind[T]
	blocks func(T) ipv6Blocks
	source blockSource
	// association is the attribute that holds the association's id.
	association *resource.String
	// onlyOne says that EC2 refuses a second block.
	onlyOne bool

	associate    func(context.Context, *resource.Data, blockRequest) (id string, err error)
	disassociate func(ctx context.Context, d *resource.Data, id string) error
	// noAssociation is the error code for an association that has ended.
	noAssociation string
}

// isMoving reports whether the plan expected ipv6Moves.
func (h blockHolder[T]) isMoving(d *resource.Data) bool { return !d.New.Known(h.association) }

// move releases the block that is there, if any, and gets the one that is asked for, if any.
func (h blockHolder[T]) move(ctx context.Context, d *resource.Data, request blockRequest) error {
	if err := h.release(ctx, d); err != nil || !request.isMade() {
		return err
	}
	id, err := converge.Allocation{
		Client: d.Client,
		Send:   func(ctx context.Context) (string, error) { return h.associate(ctx, d, request) },
		Matching: func(ctx context.Context) ([]string, error) {
			holder, err := h.kind.get(ctx, d.Client, d.ID())
			if err != nil {
				return nil, err
			}
			return h.blocks(holder).answering(request), nil
		},
		Unique: h.onlyOne,
		IsBusy: isLagging(),
	}.Run(ctx)
	if err != nil {
		return err
	}
	d.Commit(h.source.pool, h.source.length)
	return h.awaitBlock(ctx, d, func(b ipv6Block) bool { return b.id == id })
}

func (h blockHolder[T]) release(ctx context.Context, d *resource.Data) error {
	id := h.association.In(d.Old)
	if id == "" {
		return nil
	}
	object := h.kind.watch(d.Client, d.ID())
	object.IsBusy = isLagging(h.noAssociation, "IncorrectState")
	holder, err := object.Apply(ctx, converge.Step[T]{
		Name:  "releasing the IPv6 block",
		Send:  func(ctx context.Context, _ T) error { return h.disassociate(ctx, d, id) },
		Shows: func(live T) bool { return !h.blocks(live).byID(id).isHeld() },
		Check: func(live T) (string, error) {
			if h.blocks(live).byID(id).state == disassociating {
				return disassociating, nil
			}
			return "", nil
		},
	}.Insist())
	if err != nil {
		return err
	}
	if others := h.blocks(holder).heldIDs(); len(others) > 0 {
		othersBlocks.Set(d, others)
	}
	h.expect(d, ipv6Block{})
	return nil
}

// awaitBlock waits for a new block to be in place.
func (h blockHolder[T]) awaitBlock(ctx context.Context, d *resource.Data, isIt func(ipv6Block) bool) error {
	return h.kind.await(ctx, d, func(live T) (string, error) {
		switch block := h.blocks(live).first(isIt); block.state {
		case "":
			return "the IPv6 block is not visible", nil
		case associating:
			return "the IPv6 block is " + associating, nil
		case associated:
			h.expect(d, block)
			return "", nil
		default:
			return "", fmt.Errorf("the IPv6 block could not be associated, and is %s: %s", block.state, block.message)
		}
	})
}

// awaitNew waits for a new VPC or subnet to be available, with the block that its create asked for.
func (h blockHolder[T]) awaitNew(ctx context.Context, d *resource.Data, request blockRequest, stateOf func(T) *string) error {
	err := h.kind.await(ctx, d, func(live T) (string, error) {
		if state := aws.StringValue(stateOf(live)); state != ec2.VpcStateAvailable {
			return fmt.Sprintf("in the state %q", state), nil
		}
		return "", nil
	})
	if err != nil || !request.isMade() {
		return err
	}
	return h.awaitBlock(ctx, d, func(ipv6Block) bool { return true })
}

// expect has the read that follows the apply show a block. The plan left it unknown, so a stale one would pass.
func (h blockHolder[T]) expect(d *resource.Data, block ipv6Block) {
	d.Store(h.association.Is(block.id))
	d.Rewrite(h.association)
}
