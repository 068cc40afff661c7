// example 2
