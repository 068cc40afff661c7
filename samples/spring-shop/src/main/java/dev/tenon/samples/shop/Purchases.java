package dev.tenon.samples.shop;

import jakarta.persistence.LockModeType;
import java.util.Optional;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Lock;

interface Purchases extends JpaRepository<Purchase, Long> {
  Page<Purchase> findByCustomerOrderByIdDesc(String customer, Pageable page);

  @Lock(LockModeType.PESSIMISTIC_WRITE)
  Optional<Purchase> findByIdAndCustomer(long id, String customer);
}
