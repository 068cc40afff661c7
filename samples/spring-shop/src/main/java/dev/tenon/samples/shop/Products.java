package dev.tenon.samples.shop;

import jakarta.persistence.LockModeType;
import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Lock;

interface Products extends JpaRepository<Product, String> {
  Optional<Product> findByNameIgnoreCase(String name);

  @Lock(LockModeType.PESSIMISTIC_WRITE)
  Optional<Product> findLockedByNameIgnoreCase(String name);
}
