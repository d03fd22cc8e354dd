// Package ec2 holds the network types that a cache needs.
//
//   - vpc*.go and subnet*.go share ipv6_block.go and cidr.go.
//   - Three types describe the rules of a security group: security_group*.go with its inline rules,
//     bundle*.go (aws_security_group_rule) and single_rule*.go (aws_vpc_security_group_*_rule). All
//     of them compare rules in the form of rule.go, and change them with rule_steps.go.
//   - find.go reads objects, and write.go describes them to package converge.
package ec2
