// Package cache holds the replication group and the cache cluster. Files that start with group_ or
// cluster_ are about one of them, and the others about both.
//
// An update has two parts. What must happen in a certain order goes through the planner in package
// steps: state gives a steps.Cache, the plan gives a steps.Goal, and the steps between them decide
// what a plan says and what an apply sends. The plain settings in settings.go follow in one call.
package cache
