//go:build interop

// Package moto_test runs the CLI tests of the network and log group types on moto, a server that we did not write.
package moto_test

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/session"
	"github.com/aws/aws-sdk-go/service/cloudwatchlogs"
	"github.com/aws/aws-sdk-go/service/ec2"
	"github.com/aws/aws-sdk-go/service/sts"

	"terraform-provider-elasticache/aws/internal/acctest"
)

func startMoto(t *testing.T) (address string) {
	server := exec.CommandContext(t.Context(), acctest.Program(t, "moto_server"), "-H", "127.0.0.1", "-p", "0")
	server.Env = append(os.Environ(), "MOTO_EC2_LOAD_DEFAULT_AMIS=false")
	log, err := server.StderrPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // the end of the context has killed it
	listening := regexp.MustCompile(`http://(127\.0\.0\.1:\d+)`)
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			warmUp(t, match[1])
			return match[1]
		}
	}
	t.Fatal("moto ended before it listened")
	return ""
}

// warmUp has moto load its services. It does so at their first call, which on a busy machine outlasts the provider's
// wait for sign-in.
func warmUp(t *testing.T, address string) {
	client := session.Must(session.NewSession(aws.NewConfig().WithEndpoint("http://" + address)))
	_, identityErr := sts.New(client).GetCallerIdentityWithContext(t.Context(), nil)
	_, networkErr := ec2.New(client).DescribeVpcsWithContext(t.Context(), nil)
	_, logsErr := cloudwatchlogs.New(client).DescribeLogGroupsWithContext(t.Context(), nil)
	if err := errors.Join(identityErr, networkErr, logsErr); err != nil {
		t.Fatal(err)
	}
}

func TestInteropMoto(t *testing.T) {
	acctest.NeedSimulator(t) // with TEST_REAL_AWS the environment holds real credentials
	tests := exec.CommandContext(t.Context(), "go", "test", "-count=1", "-v", "-timeout=10m", "-run=^TestAcc(Network|LogGroup)$",
		"./aws/internal/service/ec2", "./aws/internal/service/logs")
	tests.Dir, tests.Env = acctest.Root(), append(os.Environ(), "TEST_SERVER="+startMoto(t))
	output, err := tests.CombinedOutput()
	for _, name := range []string{"TestAccNetwork", "TestAccLogGroup"} {
		if err != nil || !strings.Contains(string(output), "--- PASS: "+name+"/tofu") {
			t.Fatalf("%s: %v\n%s", name, err, output)
		}
	}
}
