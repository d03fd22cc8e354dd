// Package access holds who may sign in to a cache: users, user groups, and the associations that put
// one user in one group. A user reaches a cache only through a user group that the cache names.
//
// Package acl compares access strings.
package access
