import context.*;
// example 1
