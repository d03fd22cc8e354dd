// Command changes prints the changes guide, with its tables made anew from the declarations of the arguments.
package main

import (
	"cmp"
	"fmt"
	"log"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-elasticache/aws"
)

const group, cluster = "aws_elasticache_replication_group", "aws_elasticache_cluster"

// generated matches a table of the guide, with the comment that names it.
var generated = regexp.MustCompile(`(?m)^<!-- make docs writes the table of (.+) -->\n\n(\|.*\n)*`)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: changes GUIDE")
	}
	guide, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	changes := aws.Changes()
	tables := map[string]string{"caches": cacheTable(changes), "other types": otherTable(changes)}
	fmt.Print(generated.ReplaceAllStringFunc(string(guide), func(old string) string {
		comment, _, _ := strings.Cut(old, "\n")
		return comment + "\n\n" + tables[generated.FindStringSubmatch(old)[1]]
	}))
}

func row(cells ...string) string {
	return strings.ReplaceAll("| "+strings.Join(cells, " | ")+" |\n", "  ", " ")
}

func header(cells ...string) string {
	return row(cells...) + strings.Repeat("|---", len(cells)) + "|\n"
}

// cacheTable has a row for each argument of a group or a cluster.
func cacheTable(changes map[string]aws.ArgumentChanges) string {
	table := header("Argument", "Group", "Cluster", "What clients notice")
	either := maps.Clone(changes[cluster])
	maps.Copy(either, changes[group])
	for _, name := range slices.Sorted(maps.Keys(either)) {
		inGroup, inCluster := changes[group][name], changes[cluster][name]
		table += row("`"+name+"`", when(inGroup), when(inCluster), cmp.Or(inGroup.Clients, inCluster.Clients))
	}
	return table
}

func when(change aws.ArgumentChange) string {
	if change.Except == "" {
		return change.When
	}
	return change.When + ", but " + change.Except
}

// otherTable has a row for each type, and each way in which its arguments change.
func otherTable(changes map[string]aws.ArgumentChanges) string {
	table := header("Type", "Change", "Arguments")
	for _, typeName := range slices.Sorted(maps.Keys(changes)) {
		if typeName == group || typeName == cluster {
			continue
		}
		byWhen := map[string][]string{}
		for _, name := range slices.Sorted(maps.Keys(changes[typeName])) {
			if change := changes[typeName][name]; name != "region" && name != "tags" {
				byWhen[change.When] = append(byWhen[change.When], described(name, change))
			}
		}
		label := "`" + typeName + "`"
		for _, when := range slices.Sorted(maps.Keys(byWhen)) {
			table += row(label, when, strings.Join(byWhen[when], ", "))
			label = ""
		}
	}
	return table
}

func described(name string, change aws.ArgumentChange) string {
	if change.Except == "" {
		return "`" + name + "`"
	}
	return fmt.Sprintf("`%s` (but %s)", name, change.Except)
}
