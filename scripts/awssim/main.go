// Command awssim serves the ElastiCache simulator. Its first line of output is its URL.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"regexp"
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
	quota := flag.Int("quota", 0, "nodes, and objects of each kind, that a region may hold; 0 keeps the service's quotas")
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
	if options.Transition < 0 || options.Latency < 0 || options.Rate < 0 || *quota < 0 {
		return errors.New("-transition, -latency, -rate and -quota cannot be negative")
	}
	if !accountID.MatchString(options.Account) {
		return fmt.Errorf("-account must be 12 digits, not %q", options.Account)
	}
	options.Quotas = simulator.Quotas{
		Nodes: *quota, ParameterGroups: *quota, SubnetGroups: *quota, Users: *quota, UserGroups: *quota, ServerlessCaches: *quota,
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", *listen)
	if err != nil {
		return err
	}
	fmt.Printf("http://%s\n", listener.Addr())
	server := &http.Server{Handler: simulator.New(options), ReadHeaderTimeout: time.Minute}
	return server.Serve(listener)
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
