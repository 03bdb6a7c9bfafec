package dev.metaplan.dataworks.exchange.importing;

import static dev.metaplan.dataworks.text.finding.Wording.quote;

import dev.metaplan.dataworks.analysis.load.Project;
import dev.metaplan.dataworks.deploy.plan.Progress;
import dev.metaplan.dataworks.deploy.plan.Service;
import dev.metaplan.dataworks.model.estate.Environment;
import dev.metaplan.dataworks.model.estate.Estate;
import java.util.List;
import java.util.function.Consumer;

/** What the imports that read from the service have in common. */
abstract sealed class ServiceImport permits CrawledImport, EnvironmentImport, TaskImport {
    final Service service;
    final Environment environment;
    final Project project;
    final Estate estate;
    final Importer importer;

    ServiceImport(Service service, Environment environment, Project project, Importer importer) {
        this.service = service;
        this.environment = environment;
        this.project = project;
        this.estate = project.estate(environment.name());
        this.importer = importer;
    }

    /** Works on several items at once, and says how far it has come. */
    <T> void forEach(List<T> items, String verb, Consumer<T> work) {
        var progress = new Progress(importer.log, service.timing().clock(), verb, items.size());
        service.client().workers().map(items, item -> {
            work.accept(item);
            progress.advance();
            return item;
        });
    }

    void noTablesIn(String id) {
        importer.problem(quote(id) + " has no tables. Check dataworks.tables.");
    }

    void noSuchTable(String id) {
        importer.problem("There is no table " + quote(id) + ". Check dataworks.tables.");
    }
}
