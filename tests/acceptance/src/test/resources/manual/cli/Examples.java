// imports

class Examples {
  void theTools() {
    Toolset tools = OrdersToolset.of(new Orders());
    assertThat(tools.call("track", "{\"order\":\"A7\"}").text()).isEqualTo("in the van");
    assertThat(tools.call("refund", "{\"order\":\"A7\"}").text()).contains("approval");
  }
}
