label: Clerk
section: 4
hidden: false
assumed: true
name: Tom
show: 30
