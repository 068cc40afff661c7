// example 1
