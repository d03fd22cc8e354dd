// Command awssim serves the ElastiCache simulator. Its first line of output is its URL.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

var accountID = regexp.MustCompile(`^\d{12}$`)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "awssim:", err)
		os.Exit(1)
	}
}

func run() error {
	var options simulator.Options
	listen := flag.String("listen", "127.0.0.1:0", "address to listen on; port 0 picks a free one")
	flag.DurationVar(&options.Transition, "transition", 300*time.Millisecond, "how long a state change takes")
	flag.DurationVar(&options.Latency, "latency", 0, "delay before each reply")
	flag.Float64Var(&options.Rate, "rate", 0, "calls a second before throttling; 0 is no limit")
	quota := flag.Int("quota", 0, "nodes and objects of each kind in a region, and 90 to 500 nodes in a group; 0 keeps AWS's")
	flag.IntVar(&options.MaxCalls, "max-calls", 10_000, "how many of the latest calls the call log keeps; 0 keeps all")
	flag.Func("ec2-endpoint", "`URL` of another local EC2, such as moto, at which to look up subnets and security groups",
		func(text string) (err error) {
			options.EC2Endpoint, err = parseEndpoint(text)
			return err
		})
	flag.Func("doubts", "readings of what is not confirmed about AWS, as `NAME=READING,...`; random=SEED draws them all",
		func(text string) error {
			readings, err := doubt.Parse(text)
			options.Readings = append(options.Readings, readings...)
			return err
		})
	flag.StringVar(&options.Account, "account", simulator.DefaultAccount, "the account's id, unless an access key holds another")
	flag.Uint64Var(&options.NetworkSeed, "network-seed", 0, "unless 0, the default network has random ids and the zones a, c and d")
	flag.BoolVar(&options.NoControls, "no-controls", false, "leave out the controls under /_sim/")
	list := flag.Bool("list-doubts", false, "print the doubts and their readings, and exit")
	flag.Parse()
	if flag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q; see -help", flag.Arg(0))
	}
	if *list {
		listDoubts(options.Readings)
		return nil
	}
	if options.Transition < 0 || options.Latency < 0 || options.Rate < 0 || *quota < 0 || options.MaxCalls < 0 {
		return errors.New("-transition, -latency, -rate, -quota and -max-calls cannot be negative")
	}
	if !accountID.MatchString(options.Account) {
		return fmt.Errorf("-account must be 12 digits, not %q", options.Account)
	}
	options.Quotas = quotas(*quota)
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", *listen)
	if err != nil {
		return err
	}
	fmt.Printf("http://%s\n", listener.Addr())
	server := &http.Server{Handler: simulator.New(options), ReadHeaderTimeout: time.Minute}
	return server.Serve(listener)
}

// quotas keeps a group's own quota between AWS's default and the most that AWS grants.
func quotas(limit int) simulator.Quotas {
	const defaultGroupSize, largestGroup = 90, 500
	return simulator.Quotas{
		Nodes:            limit,
		NodesPerGroup:    min(max(limit, defaultGroupSize), largestGroup),
		ParameterGroups:  limit,
		SubnetGroups:     limit,
		Users:            limit,
		UserGroups:       limit,
		ServerlessCaches: limit,
	}
}

func parseEndpoint(text string) (string, error) {
	address, err := url.Parse(strings.TrimSpace(text))
	isWeb := err == nil && slices.Contains([]string{"http", "https"}, address.Scheme)
	if !isWeb || address.Hostname() == "" {
		return "", errors.New("want a URL such as http://127.0.0.1:5000")
	}
	return address.String(), nil
}

// listDoubts marks the chosen readings with a star.
func listDoubts(chosen doubt.Readings) {
	for _, d := range doubt.All() {
		fmt.Printf("%s: %s\n", d.Name, d.Question)
		for _, r := range d.Readings {
			mark := " "
			if r == chosen.Of(d) {
				mark = "*"
			}
			fmt.Printf("  %s %s: %s\n", mark, r.Name, r.Meaning)
		}
	}
}
