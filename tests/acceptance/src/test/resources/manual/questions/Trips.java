// imports

// example 2
