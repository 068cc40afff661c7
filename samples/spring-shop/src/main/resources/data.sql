insert into product (name, price, stock) values ('lamp', 19.90, 12), ('desk', 249.00, 2), ('chair', 89.50, 0);
insert into purchase (customer, total, refunded) values ('customer1', 39.80, false), ('customer2', 249.00, false);
