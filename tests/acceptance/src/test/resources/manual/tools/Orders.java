// imports

// example 1.1
//   ... -> return List.of(new Order(customer));

record Order(long customer) {}
