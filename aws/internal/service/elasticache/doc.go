// Package elasticache holds no code, only the tests that span its subjects. Each subject is a package
// below it, and api and engine hold what they share.
package elasticache
