package dev.tenon.samples.shop;

import jakarta.servlet.DispatcherType;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.security.provisioning.UserDetailsManager;
import org.springframework.security.web.SecurityFilterChain;

@Configuration
@EnableMethodSecurity
class Security {
  @Bean
  SecurityFilterChain routes(HttpSecurity http) {
    return http.authorizeHttpRequests(
            routes -> {
              routes.dispatcherTypeMatchers(DispatcherType.ERROR).permitAll();
              routes.requestMatchers("/approvals/**").hasRole("MANAGER");
              routes.anyRequest().hasRole("CUSTOMER");
            })
        .httpBasic(Customizer.withDefaults())
        .sessionManagement(
            session -> session.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
        // Every POST needs a JSON body, which a page on another site cannot send.
        .csrf(csrf -> csrf.disable())
        .build();
  }

  @Bean
  UserDetailsManager users(@Value("{noop}${shop.password}") String password) {
    return new InMemoryUserDetailsManager(
        User.withUsername("customer1").password(password).roles("CUSTOMER").build(),
        User.withUsername("customer2").password(password).roles("CUSTOMER").build(),
        User.withUsername("manager").password(password).roles("MANAGER").build());
  }
}
